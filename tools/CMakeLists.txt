add_subdirectory(mgo)
