// A package needs a name.
package _ // ERROR "invalid package name _"
