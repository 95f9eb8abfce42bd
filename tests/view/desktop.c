#include "view/desktop.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/array.h"
#include "base/system.h"
#include "tools/program.h"

enum {
    NOT_INSTALLED = 127,
    PATIENCE_MS = 120000,
    // Among the big-endian words that begin an XWD file.
    XWD_HEADER_SIZE = 0,
    XWD_BYTES_PER_LINE = 12,
    XWD_COLOR_COUNT = 19,
    XWD_COLOR_BYTES = 12,
};

static struct {
    pid_t server, viewer;
    const uint32_t *dump; // The server's screen, live.
    char window[32];
    const char *tool_out, *viewer_out, *viewer_err;
} desktop;

// `prefix` and `arguments` end with NULL. Standard output and error go to files; the latter may be NULL.
static pid_t spawn(const char *const *prefix, const char *const *arguments, const char *out, const char *err) {
    const char *argv[64] = {0};
    size_t count = 0;
    while (*prefix)
        argv[count++] = *prefix++;
    while (*arguments && count + 1 < BT_COUNT(argv))
        argv[count++] = *arguments++;
    require(argv[0]);
    const char *folder = test_path("home/");
    test_write_file(out, "", 0);
    if (err)
        test_write_file(err, "", 0);
    fflush(stdout);
    pid_t child = fork();
    require(child >= 0);
    if (child)
        return child;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    setenv("HOME", folder, 1);
    if (freopen(out, "a", stdout) && (!err || freopen(err, "a", stderr)) && chdir(folder) == 0)
        execvp(argv[0], (char **)argv);
    _exit(NOT_INSTALLED);
}

static int wait_for_exit(pid_t child) {
    int status;
    require(waitpid(child, &status, 0) == child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static const char *read_text(const char *path) {
    static char text[16384];
    read_file(path, text, sizeof text);
    return text;
}

static bool has_exited(pid_t child) {
    siginfo_t info = {0};
    return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

void keep_waiting(int tries, const char *condition, const char *file, int line) {
    static double deadline;
    static bool gone; // Seen in the call before, so that the condition was tested once more.
    if (!tries) {
        deadline = bti_now_ms() + PATIENCE_MS;
        gone = false;
    }
    if (gone || bti_now_ms() > deadline) {
        print_error("%s", read_text(desktop.viewer ? desktop.viewer_err : test_path("server.err")));
        test_abort(condition, "never came true", file, line);
    }
    gone = has_exited(desktop.viewer ? desktop.viewer : desktop.server);
    nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
}

static void stop_server(void) {
    kill(desktop.server, SIGTERM);
    waitpid(desktop.server, NULL, 0);
}

static void require_program(const char *name) {
    pid_t child =
        spawn((const char *[]){name, NULL}, (const char *[]){"-help", NULL}, desktop.tool_out, desktop.tool_out);
    if (wait_for_exit(child) == NOT_INSTALLED) {
        printf("Skipped: %s is not installed\n", name);
        exit(TEST_SKIPPED);
    }
}

void desktop_start(void) {
    desktop.tool_out = test_path("tool.out");
    desktop.viewer_out = test_path("viewer.out");
    desktop.viewer_err = test_path("viewer.err");
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    require_program("Xvfb");
    require_program("xdotool");

    // The server takes a free display, and prints its number when it is ready.
    const char *ready = test_path("server.out");
    desktop.server =
        spawn((const char *[]){"Xvfb", NULL},
              (const char *[]){"-displayfd", "1", "-screen", "0", "640x480x24", "-fbdir", test_path("screen/"),
                               "-nolisten", "tcp", "-nocursor", "-noreset", "-br", NULL},
              ready, test_path("server.err"));
    atexit(stop_server);
    wait_until(strchr(read_text(ready), '\n'));
    char display[32];
    snprintf(display, sizeof display, ":%ld", strtol(read_text(ready), NULL, 10));
    setenv("DISPLAY", display, 1);
    setenv("BRICKTRACE_OIDN", "none", 1);
    setenv("SDL_VIDEO_DRIVER", "x11", 1);

    struct stat status;
    int file = open(test_path("screen/Xvfb_screen0"), O_RDONLY);
    require(file >= 0 && fstat(file, &status) == 0);
    desktop.dump = mmap(NULL, status.st_size, PROT_READ, MAP_SHARED, file, 0);
    close(file);
    require(desktop.dump != MAP_FAILED);
}

screen_color screen_pixel(int x, int y) {
    const uint32_t *header = desktop.dump;
    const uint8_t *bytes = (const uint8_t *)header + ntohl(header[XWD_HEADER_SIZE]) +
                           ntohl(header[XWD_COLOR_COUNT]) * XWD_COLOR_BYTES + y * ntohl(header[XWD_BYTES_PER_LINE]) +
                           x * 4;
    return (screen_color){bytes[2], bytes[1], bytes[0]};
}

static int try_xdotool(const char *const *arguments) {
    return wait_for_exit(spawn((const char *[]){"xdotool", NULL}, arguments, desktop.tool_out, NULL));
}

const char *run_xdotool(const char *const *arguments) {
    if (try_xdotool(arguments) != 0)
        test_abort(arguments[0], read_text(desktop.viewer_err), __FILE__, __LINE__);
    return read_text(desktop.tool_out);
}

void viewer_start(const char *const *arguments) {
    desktop.viewer = spawn((const char *[]){PROGRAM_FILE, "view", "--validate", NULL}, arguments, desktop.viewer_out,
                           desktop.viewer_err);
    wait_until(try_xdotool((const char *[]){"search", "--onlyvisible", "--name", "still - BrickTrace", NULL}) == 0);
    snprintf(desktop.window, sizeof desktop.window, "%ld", strtol(read_text(desktop.tool_out), NULL, 10));
    // There is no window manager to do any of this.
    xdotool("windowmove", desktop.window, "0", "0", "mousemove", "40", "40", "windowfocus", "--sync", desktop.window);
}

void viewer_quit(void) {
    xdotool("key", "F10");
    wait_until(has_exited(desktop.viewer));
    int status = wait_for_exit(desktop.viewer);
    desktop.viewer = 0;
    if (status != 0)
        test_abort("the viewer failed", read_text(desktop.viewer_err), __FILE__, __LINE__);
}

int viewer_kill(void **state) {
    (void)state;
    if (desktop.viewer) {
        kill(desktop.viewer, SIGKILL);
        waitpid(desktop.viewer, NULL, 0);
    }
    desktop.viewer = 0;
    return 0;
}

const char *viewer_window(void) {
    return desktop.window;
}

const char *viewer_title(void) {
    return xdotool("getwindowname", desktop.window);
}

const char *viewer_output(void) {
    return read_text(desktop.viewer_out);
}
