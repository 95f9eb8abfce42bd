#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): glibc's switch for pseudo-terminals
#include "tools/program.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <stb_image.h>

#include "base/array.h"

size_t read_file(const char *path, char *bytes, size_t capacity) {
    FILE *file = fopen(path, "rb");
    require(file);
    size_t size = fread(bytes, 1, capacity - 1, file);
    fclose(file);
    bytes[size] = 0;
    return size;
}

void assert_same_files(const char *first, const char *second) {
    static char bytes[2][1 << 20];
    size_t size = read_file(first, bytes[0], sizeof *bytes);
    assert_in_range(size, 1, sizeof *bytes - 2);
    assert_int_equal(read_file(second, bytes[1], sizeof *bytes), size);
    assert_true(memcmp(bytes[0], bytes[1], size) == 0);
}

static _Noreturn void become_program(launch how, char **argv, const char *home, const char *out, int err) {
    if (!freopen(out, "w", stdout) || dup2(err, STDERR_FILENO) < 0)
        _exit(127);
    if (how.closed_output)
        close(STDOUT_FILENO);
    setenv("HOME", home, 1);
    setenv("BRICKTRACE_OIDN", how.oidn ? how.oidn : "none", 1);
    unsetenv("XDG_DATA_HOME");
    unsetenv("XDG_CACHE_HOME");
    if (how.no_vulkan)
        setenv("VK_DRIVER_FILES", "no-such-driver.json", 1);
    rlim_t memory = (rlim_t)how.memory_mib << 20;
    if (memory && setrlimit(RLIMIT_AS, &(struct rlimit){memory, memory}) != 0)
        _exit(127);
    execv(argv[0], argv);
    _exit(127);
}

// Sets the end to read from, then the end to write to.
static void open_channel(bool terminal, int ends[2]) {
    if (!terminal) {
        require(pipe2(ends, O_CLOEXEC) == 0);
        return;
    }
    ends[0] = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    require(ends[0] >= 0 && grantpt(ends[0]) == 0 && unlockpt(ends[0]) == 0);
    const char *name = ptsname(ends[0]);
    require(name);
    ends[1] = open(name, O_WRONLY | O_NOCTTY | O_CLOEXEC);
    require(ends[1] >= 0);
}

const outcome *run_program(launch how, const char *const *arguments) {
    static outcome result;
    char path[1024], *argv[64] = {path};
    snprintf(path, sizeof path, "%s/%s", PROGRAM_FOLDER, how.program);
    for (size_t i = 0; arguments[i] && i + 2 < BT_COUNT(argv); i++)
        argv[i + 1] = (char *)arguments[i];
    const char *home = test_path("home/"), *out = test_path("stdout");
    int ends[2];
    open_channel(how.terminal, ends);
    fflush(stdout); // Or the child would print it again.
    pid_t child = fork();
    require(child >= 0);
    if (!child)
        become_program(how, argv, home, out, ends[1]);
    close(ends[1]);

    char chunk[4096];
    result = (outcome){0};
    for (ssize_t size; (size = read(ends[0], chunk, sizeof chunk)) > 0;) {
        size_t kept = strlen(result.err);
        snprintf(result.err + kept, sizeof result.err - kept, "%.*s", (int)size, chunk);
        if (how.interrupt_at && strstr(result.err, how.interrupt_at)) {
            kill(child, how.signal ? how.signal : SIGINT);
            how.interrupt_at = NULL;
        }
    }
    close(ends[0]);
    int status;
    require(waitpid(child, &status, 0) == child);
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    read_file(out, result.out, sizeof result.out);
    return &result;
}

const outcome *expect_status(const outcome *result, int status, const char *file, int line) {
    // A sanitizer's finding also exits with 1.
    if (result->status == status && !strstr(result->err, "Sanitizer") && !strstr(result->err, "runtime error"))
        return result;
    print_error("exit status %d; expected %d\n", result->status, status);
    test_abort("standard error", result->err, file, line);
}

void require_device(void) {
    const outcome *result = bricktrace("devices");
    if (result->status == EXIT_FAILURE) {
        printf("Skipped: %s", result->err);
        exit(TEST_SKIPPED);
    }
}

bool device_has_rt(void) {
    return bricktrace("devices", "--backend", "rt")->status == 0;
}

json_t *parse_report(const outcome *result) {
    static json_t *report;
    json_decref(report);
    report = json_loads(result->out, JSON_REJECT_DUPLICATES, NULL);
    if (!json_is_object(report))
        test_abort("not one JSON object", result->out, __FILE__, __LINE__);
    return report;
}

json_t *member(json_t *report, const char *path) {
    for (const char *rest = path; *rest;) {
        size_t length = strcspn(rest, ".");
        report = json_is_array(report) ? json_array_get(report, strtoul(rest, NULL, 10))
                                       : json_object_getn(report, rest, length);
        rest += length + (rest[length] == '.');
    }
    if (!report)
        test_abort(path, "is not in the report", __FILE__, __LINE__);
    return report;
}

double number(json_t *report, const char *path) {
    if (!json_is_number(member(report, path)))
        test_abort(path, "is not a number", __FILE__, __LINE__);
    return json_number_value(member(report, path));
}

const char *text(json_t *report, const char *path) {
    const char *value = json_string_value(member(report, path));
    require(value);
    return value;
}

static void read_pfm(char *bytes, size_t size, picture *out) {
    char *cursor = bytes + 3;
    out->width = (int)strtol(cursor, &cursor, 10);
    out->height = (int)strtol(cursor, &cursor, 10);
    require(strtod(cursor, &cursor) == -1 && *cursor == '\n');
    cursor++;
    size_t row = out->width * sizeof out->rgb[0];
    require(row * out->height <= sizeof out->rgb && cursor + row * out->height == bytes + size);
    for (int y = out->height - 1; y >= 0; y--, cursor += row)
        memcpy(out->rgb[y * out->width], cursor, row);
}

void read_picture(const char *path, picture *out) {
    char bytes[sizeof out->rgb + 64];
    size_t size = read_file(path, bytes, sizeof bytes);
    if (!strncmp(bytes, "PF\n", 3)) {
        read_pfm(bytes, size, out);
        return;
    }
    bool linear = stbi_is_hdr(path);
    void *values = linear ? (void *)stbi_loadf(path, &out->width, &out->height, NULL, 3)
                          : stbi_load(path, &out->width, &out->height, NULL, 3);
    require(values && (size_t)out->width * out->height <= BT_COUNT(out->rgb));
    for (int i = 0; i < out->width * out->height * 3; i++)
        out->rgb[i / 3][i % 3] = linear ? ((float *)values)[i] : (float)((uint8_t *)values)[i];
    stbi_image_free(values);
}

const float *pixel(const picture *image, int x, int y) {
    return image->rgb[y * image->width + x];
}

double mean_value(const picture *image) {
    double sum = 0;
    for (int i = 0; i < image->width * image->height; i++)
        sum += image->rgb[i][0] + image->rgb[i][1] + image->rgb[i][2];
    return sum / (image->width * image->height * 3);
}

int count_files(const char *folder) {
    DIR *listing = opendir(folder);
    require(listing);
    int count = -2; // "." and ".."
    while (readdir(listing))
        count++;
    closedir(listing);
    return count;
}

int count_occurrences(const char *haystack, const char *words) {
    int count = 0;
    for (const char *found = strstr(haystack, words); found; found = strstr(found + 1, words))
        count++;
    return count;
}
