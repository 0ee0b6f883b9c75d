add_subdirectory(mgo)
add_subdirectory(packaging)
add_subdirectory(trace)
