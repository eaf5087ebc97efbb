/* glibc's headers for x86 include this list of the functions that it lacks. */
