/* Loads the library that it is given and looks for the entry point, as the engine does first. */
#include <stdio.h>

#ifdef _WIN32
#include <windows.h>
static void *entry_of(const char *path) {
  HMODULE library = LoadLibraryA(path);
  return library ? (void *)GetProcAddress(library, "sightline_init") : NULL;
}
static void say_why(void) { printf("Windows error %lu\n", GetLastError()); }
#else
#include <dlfcn.h>
static void *entry_of(const char *path) {
  void *library = dlopen(path, RTLD_NOW);
  return library ? dlsym(library, "sightline_init") : NULL;
}
static void say_why(void) { printf("%s\n", dlerror()); }
#endif

int main(int count, char **arguments) {
  if (count == 2 && entry_of(arguments[1])) {
    printf("It loads.\n");
    return 0;
  }
  say_why();
  return 1;
}
