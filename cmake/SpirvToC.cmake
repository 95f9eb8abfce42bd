# A script: writes the words of SHADER.spv to SHADER.inc, for an array in C. glslang would compile it again for that.
file(READ ${SHADER}.spv bytes HEX)
string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1," words "${bytes}")
file(WRITE ${SHADER}.inc "${words}\n")
