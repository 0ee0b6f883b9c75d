add_subdirectory(mgo)
add_subdirectory(packaging)
add_subdirectory(repl)
add_subdirectory(trace)
