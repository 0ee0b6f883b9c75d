# Finds the packages whose shared libraries mgo needs. CPack's own search starts a process for each of Go's thousands of
# source files, which takes minutes.
if(CPACK_GENERATOR STREQUAL DEB)
  set(folder ${CPACK_PACKAGE_DIRECTORY}/_CPack_Packages)
  file(WRITE ${folder}/debian/control "") # dpkg-shlibdeps insists on one.
  execute_process(COMMAND dpkg-shlibdeps -O ${CPACK_MGO_EXECUTABLE} WORKING_DIRECTORY ${folder}
                  OUTPUT_VARIABLE depends OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "shlibs:Depends=" "" CPACK_DEBIAN_PACKAGE_DEPENDS "${depends}")
endif()
