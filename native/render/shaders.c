#include "render/shaders.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "render/pipelines.h"

enum {
    SPIRV_MAGIC = 0x07230203,
    MAX_SPIRV_BYTES = 16 << 20
};

// Leaves `*code` NULL if there is no such file.
static bt_result read_spirv(const char *path, uint32_t **code, size_t *bytes, bt_error *error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return BT_OK;
    if (status.st_size < 20 || status.st_size % 4 || status.st_size > MAX_SPIRV_BYTES)
        return bti_fail(error, BT_ERROR_FORMAT, "%s is not SPIR-V of at most 16 MiB", path);
    *bytes = (size_t)status.st_size;
    *code = malloc(*bytes);
    if (!*code)
        return bti_out_of_memory(error);
    FILE *file = fopen(path, "rb");
    bool read = file && fread(*code, 1, *bytes, file) == *bytes;
    if (file)
        fclose(file);
    if (!read)
        return bti_fail(error, BT_ERROR_IO, "cannot read %s", path);
    return **code == SPIRV_MAGIC ? BT_OK : bti_fail(error, BT_ERROR_FORMAT, "%s is not SPIR-V", path);
}

static void replacement_path(const char *directory, const char *name, char path[4096]) {
    snprintf(path, 4096, "%s/%s.spv", directory, name);
}

bt_result bti_shaders_check_directory(const char *directory, bt_error *error) {
    char path[4096];
    struct stat status;
    for (const bti_embedded_shader *shader = bti_embedded_shaders; shader->name; shader++) {
        replacement_path(directory, shader->name, path);
        if (stat(path, &status) == 0)
            return BT_OK;
    }
    return bti_fail(error, BT_ERROR_IO, "%s holds none of our shaders, such as direct.rgen.spv", directory);
}

bt_result bti_shader_load(const bti_pipelines *pipelines, const char *name, VkShaderModule *out, bt_error *error) {
    const bti_embedded_shader *shader = bti_embedded_shaders;
    while (shader->name && strcmp(shader->name, name) != 0)
        shader++;
    if (!shader->name)
        return bti_fail(error, BT_ERROR_UNSUPPORTED, "the shader %s was not built", name);
    uint32_t *replacement = NULL;
    size_t bytes = shader->bytes;
    bt_result result = BT_OK;
    if (pipelines->shader_directory) {
        char path[4096];
        replacement_path(pipelines->shader_directory, name, path);
        result = read_spirv(path, &replacement, &bytes, error);
    }
    if (result == BT_OK) {
        VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = bytes,
                                         .pCode = replacement ? replacement : shader->code};
        VkResult made = pipelines->device->vk.vkCreateShaderModule(pipelines->device->handle, &info, NULL, out);
        if (made != VK_SUCCESS)
            result = bti_vulkan_failure(made, "vkCreateShaderModule", error);
    }
    free(replacement);
    return result;
}
