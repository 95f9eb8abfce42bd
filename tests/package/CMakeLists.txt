# The installed library and the packages.
