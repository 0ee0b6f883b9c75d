add_executable(list_api list_api.cpp)
target_link_libraries(list_api PRIVATE mgo_frontend)
