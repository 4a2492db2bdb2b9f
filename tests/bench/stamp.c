// usage: stamp LAST_TEXT COMMAND...
// Runs a command, and puts its CPU and wall seconds before each line that it prints. A line that holds LAST_TEXT ends
// it. The last line gives the totals, the word END, its peak memory in kB, and its wait status.
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double seconds(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
    int ends[2], status = 0;
    if (argc < 3 || pipe(ends)) return 2;
    double start = seconds(CLOCK_MONOTONIC);
    pid_t child = fork();
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
        execvp(argv[2], argv + 2);
        _exit(127);
    }
    close(ends[1]);
    clockid_t cpu = 0;
    FILE *output = fdopen(ends[0], "r");
    if (child < 0 || !output || clock_getcpuclockid(child, &cpu)) return 2;
    for (char line[4096]; fgets(line, sizeof line, output);) {
        printf("%.6f %.6f %s", seconds(cpu), seconds(CLOCK_MONOTONIC) - start, line);
        if (strstr(line, argv[1])) kill(child, SIGKILL);
    }
    struct rusage used;
    waitpid(child, &status, 0);
    getrusage(RUSAGE_CHILDREN, &used);
    double total = (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                   (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
    printf("\n%.6f %.6f END %ld %d\n", total, seconds(CLOCK_MONOTONIC) - start, used.ru_maxrss, status);
    return 0;
}
