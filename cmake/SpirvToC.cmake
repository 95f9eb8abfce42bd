# A script: writes the words of SHADER.spv to SHADER.inc, for an array in C. glslang would compile it again for that.
# They are a string of 32-bit characters, which a compiler reads many times faster than a list of numbers.
file(READ ${SHADER}.spv bytes HEX)
string(REGEX REPLACE "(..)(..)(..)(..)" "\\\\x\\4\\3\\2\\1" words "${bytes}")
file(WRITE ${SHADER}.inc "U\"${words}\"\n")
