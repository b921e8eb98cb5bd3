level_libraries = []
