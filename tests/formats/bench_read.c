// Times a save's summary, as `bricktrace info` makes it, against only inflating its chunks.
// Usage: bench_read SAVE [THREADS [RUNS]]
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <libdeflate.h>

#include "base/fail.h"
#include "base/system.h"
#include "formats/anvil.h"

// The baseline's input: every chunk, already in memory.
typedef struct chunks {
    BT_ARRAY(bti_bytes) packed;
    size_t largest; // Unpacked.
    atomic_size_t next, inflated;
} chunks;

typedef struct timing {
    double wall_ms, cpu_ms;
} timing;

static bt_result collect_region(const bti_anvil *anvil, const char *path, chunks *all, bt_error *error) {
    bti_region file;
    bt_result result = bti_region_open(anvil->zip, path, false, &file, error);
    bti_document document = {0};
    for (uint32_t slot = 0; slot < BT_REGION_SLOTS && result == BT_OK; slot++) {
        if (!file.slots[slot])
            continue;
        int compression;
        bool external;
        const bti_tag *root;
        result = bti_region_read(&file, file.slots[slot], &document.packed, &compression, &external, error);
        if (result == BT_OK) // The baseline is zlib alone, so any other chunk fails here.
            result = bti_document_parse(&document, BT_COMPRESSION_ZLIB, BT_MAX_CHUNK_BYTES, &root, error);
        all->largest = BT_MAX(all->largest, document.unpacked.count);
        if (!BT_RESERVE(all->packed, all->packed.count + 1)) {
            result = bti_out_of_memory(error);
            break;
        }
        all->packed.items[all->packed.count++] = document.packed;
        document.packed = (bti_bytes){0};
    }
    bti_document_free(&document);
    bti_region_close(&file);
    return result;
}

static bt_result collect(const char *path, chunks *all, bt_error *error) {
    bti_anvil anvil = {0};
    if (bti_path_ends_with(path, ".zip"))
        BT_TRY(bti_zip_open(path, &anvil.zip, error));
    bt_result result = bti_anvil_open(&anvil, path, &(bt_source_params){0}, &(bt_source_info){0}, error);
    for (size_t i = 0; result == BT_OK && i < anvil.regions.count; i++)
        result = collect_region(&anvil, anvil.regions.items[i].path, all, error);
    bti_anvil_close(&anvil);
    return result;
}

static void inflate_chunks(void *user) {
    chunks *all = user;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    size_t room = all->largest + 4096, size;
    void *out = malloc(room);
    for (size_t i; inflater && out && (i = all->next++) < all->packed.count;) {
        const bti_bytes *in = &all->packed.items[i];
        if (libdeflate_zlib_decompress(inflater, in->items, in->count, out, room, &size) == LIBDEFLATE_SUCCESS)
            all->inflated += size;
    }
    free(out);
    libdeflate_free_decompressor(inflater);
}

static bt_result summarize(const char *path, unsigned threads, bt_error *error) {
    bt_source *source;
    bt_source_summary *summary = NULL;
    BT_TRY(bt_source_open(&(bt_source_params){.path = path}, &source, error));
    bt_result result = bt_source_summarize(source, &(bt_summary_params){.threads = threads}, &summary, error);
    bt_source_summary_free(&summary);
    bt_source_close(&source);
    return result;
}

static timing now(void) {
    return (timing){bti_now_ms(), (double)clock() * 1e3 / CLOCKS_PER_SEC};
}

static void keep_best(timing *best, timing start) {
    timing end = now();
    best->wall_ms = BT_MIN(best->wall_ms, end.wall_ms - start.wall_ms);
    best->cpu_ms = BT_MIN(best->cpu_ms, end.cpu_ms - start.cpu_ms);
}

static bt_result compare(const char *path, unsigned threads, int runs, chunks *all, bt_error *error) {
    BT_TRY(collect(path, all, error));
    timing inflate = {1e30, 1e30}, info = inflate;
    for (int run = 0; run < runs; run++) {
        all->next = all->inflated = 0;
        timing start = now();
        bti_run_workers(threads, inflate_chunks, all);
        keep_best(&inflate, start);
        start = now();
        BT_TRY(summarize(path, threads, error));
        keep_best(&info, start);
    }
    printf("%zu chunks, %.1f MiB inflated, %u threads, best of %d runs\n", all->packed.count,
           (double)all->inflated / (1 << 20), threads, runs);
    printf("               wall ms   CPU ms\n");
    printf("inflate only  %8.1f %8.1f\n", inflate.wall_ms, inflate.cpu_ms);
    printf("info          %8.1f %8.1f\n", info.wall_ms, info.cpu_ms);
    printf("speed of info %8.2f %8.2f\n", inflate.wall_ms / info.wall_ms, inflate.cpu_ms / info.cpu_ms);
    return BT_OK;
}

int main(int argc, char **argv) {
    int threads = argc > 2 ? (int)strtol(argv[2], NULL, 10) : (int)bti_core_count();
    int runs = argc > 3 ? (int)strtol(argv[3], NULL, 10) : 30;
    if (argc < 2 || argc > 4 || threads < 1 || runs < 1) {
        fputs("Usage: bench_read SAVE [THREADS [RUNS]]\n", stderr);
        return 2;
    }
    chunks all = {0};
    bt_error error;
    bt_result result = compare(argv[1], threads, runs, &all, &error);
    if (result != BT_OK)
        fprintf(stderr, "bench_read: %s\n", error.message);
    for (size_t i = 0; i < all.packed.count; i++)
        free(all.packed.items[i].items);
    free(all.packed.items);
    return result != BT_OK;
}
