// Runs a fuzz target on the files named, without libFuzzer.
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static void replay(const char *path) {
    struct stat status;
    FILE *file = fopen(path, "rb");
    if (!file || stat(path, &status)) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    uint8_t *data = malloc((size_t)status.st_size); // exact, so that the sanitizer sees a read past the end
    size_t size = fread(data, 1, (size_t)status.st_size, file);
    fclose(file);
    LLVMFuzzerTestOneInput(data, size);
    free(data);
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) replay(argv[i]);
    printf("%s: replayed %d inputs\n", argv[0], argc - 1);
    return EXIT_SUCCESS;
}
