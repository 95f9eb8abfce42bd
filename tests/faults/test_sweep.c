// Fails each host allocation and each Vulkan call of a whole life in turn. Usage: test_sweep [all]
// With `all`, each fault strikes at each point. Otherwise the faults of a kind take turns, at every STRIDEth point.
#include "support/support.h"

#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "faults/heap.h"
#include "faults/life.h"

static const fault faults[] = {
    {"one allocation", VK_SUCCESS, false},
    {"every allocation from there on", VK_SUCCESS, true},
    {"one Vulkan call, out of device memory", VK_ERROR_OUT_OF_DEVICE_MEMORY, false},
    {"one Vulkan call, with an unknown error", VK_ERROR_UNKNOWN, false},
    {"every Vulkan call from there on, out of host memory", VK_ERROR_OUT_OF_HOST_MEMORY, true},
    {"the device is lost", VK_ERROR_DEVICE_LOST, true},
};

static bool exhaustive;

// How many of the faults before `end` strike the same calls as `what`.
static unsigned count_alike(const fault *what, const fault *end) {
    unsigned count = 0;
    for (const fault *other = faults; other < end; other++)
        count += (other->result == VK_SUCCESS) == (what->result == VK_SUCCESS);
    return count;
}

static bool names_cause(const fault *what, const bt_error *error) {
    // VMA tries other sizes and other heaps, and then says this whatever the driver said.
    bool allocating =
        strcmp(schedule_struck(), "vkAllocateMemory") == 0 || strcmp(schedule_struck(), "vkMapMemory") == 0;
    if (allocating && error->code == BT_ERROR_MEMORY && strstr(error->message, "out of GPU memory"))
        return true;
    if (what->result == VK_ERROR_DEVICE_LOST)
        return error->code == BT_ERROR_DEVICE_LOST && strstr(error->message, "device lost");
    if (what->result == VK_ERROR_UNKNOWN)
        return error->code == BT_ERROR_VULKAN &&
               (strstr(error->message, schedule_struck()) || strstr(error->message, "allocating a buffer"));
    return error->code == BT_ERROR_MEMORY &&
           strstr(error->message,
                  what->result == VK_ERROR_OUT_OF_DEVICE_MEMORY ? "out of GPU memory" : "out of memory");
}

// NULL if all is well.
static const char *judge(const fault *what, const life_report *report, const life_outcome *expected, int64_t blocks) {
    if (mock_violation())
        return mock_violation();
    if (report->complaint)
        return report->complaint;
    if (mock_object_count())
        return "Vulkan objects are left";
    if (heap_blocks() != blocks)
        return "host memory is left";
    if (report->error_count && !(schedule_struck() && names_cause(what, &report->first_error)))
        return "the error does not name the cause";
    if (!report->finished && !what->lasting)
        return "it did not recover";
    if (report->finished && memcmp(&report->outcome, expected, sizeof *expected) != 0)
        return "the GPU has a different world";
    return NULL;
}

static void sweep(void **state) {
    const life_plan *plan = *state;
    int64_t blocks = heap_blocks();
    schedule_fault(NULL, 0);
    life_report clean = life_run(plan);
    assert_string_equal(clean.first_error.message, "");
    assert_true(clean.outcome.sections[0] >= 3 && clean.outcome.lights[0] > 0 && clean.outcome.sections[1] == 1);
    unsigned stride = plan->sparse ? 2 * STRIDE : STRIDE;
    for (const fault *what = faults; what < faults + BT_COUNT(faults); what++) {
        unsigned number = exhaustive ? 0 : stride * count_alike(what, what);
        unsigned step = exhaustive ? 1 : stride * count_alike(what, faults + BT_COUNT(faults));
        unsigned points = 0, errors = 0;
        for (bool struck = true; struck; number += step) {
            schedule_fault(what, number);
            life_report report = life_run(plan);
            const char *verdict = judge(what, &report, &clean.outcome, blocks), *call = schedule_struck();
            schedule_fault(NULL, 0);
            if (verdict)
                fail_msg("%s, number %u (%s): %s. The first error was in %s: %s", what->name, number,
                         call ? call : "none", verdict, report.step ? report.step : "no step",
                         report.first_error.message);
            struck = call != NULL;
            points += struck;
            errors += report.error_count > 0;
        }
        printf("%5u points, %5u with an error: %s\n", points, errors, what->name);
        assert_true(errors * step > 100);
    }
}

int main(int argc, char **argv) {
    static life_plan plans[] = {
        {"own-rt", MOCK_CARD, BT_BACKEND_RT},
        {"own-compute", MOCK_INTEGRATED, BT_BACKEND_COMPUTE},
        {"adopted-rt", MOCK_INTEGRATED, BT_BACKEND_RT, .adopts = true},
        {"adopted-query", MOCK_CARD, BT_BACKEND_QUERY, .adopts = true, .sparse = true},
        {"adopted-compute", MOCK_CARD, BT_BACKEND_COMPUTE, .adopts = true},
        {"own-triangles", MOCK_INTEGRATED, BT_BACKEND_RT, BT_LAYOUT_TRIANGLES, .sparse = true},
    };
    struct CMUnitTest tests[BT_COUNT(plans)];
    for (size_t i = 0; i < BT_COUNT(plans); i++)
        tests[i] = (struct CMUnitTest){plans[i].name, sweep, .initial_state = &plans[i]};
    exhaustive = argc > 1 && strcmp(argv[1], "all") == 0;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
