// The full-screen draw that puts colour and depth into a host's targets, which need only be attachments.
#include "render/pipelines.h"

static bt_result check_format(const bt_device *device, VkFormat format, VkFormatFeatureFlags use, const char *role,
                              bt_error *error) {
    VkFormatProperties properties;
    device->instance.vkGetPhysicalDeviceFormatProperties(device->adapter.handle, format, &properties);
    if ((properties.optimalTilingFeatures | properties.linearTilingFeatures) & use)
        return BT_OK;
    return bti_fail(error, BT_ERROR_UNSUPPORTED, "%s cannot draw into a %s target of VkFormat %d",
                    device->adapter.info.name, role, (int)format);
}

static bool encodes_srgb(VkFormat format) {
    return format == VK_FORMAT_R8G8B8A8_SRGB || format == VK_FORMAT_B8G8R8A8_SRGB ||
           format == VK_FORMAT_A8B8G8R8_SRGB_PACK32 || format == VK_FORMAT_R8G8B8_SRGB ||
           format == VK_FORMAT_B8G8R8_SRGB;
}

static bt_result create_render_pass(bti_pipelines *pipelines, bt_error *error) {
    VkAttachmentDescription attachments[2];
    for (int i = 0; i < 2; i++)
        attachments[i] = (VkAttachmentDescription){.format = i ? pipelines->depth_format : pipelines->color_format,
                                                   .samples = VK_SAMPLE_COUNT_1_BIT,
                                                   .loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                                   .initialLayout = VK_IMAGE_LAYOUT_GENERAL,
                                                   .finalLayout = VK_IMAGE_LAYOUT_GENERAL};
    VkAttachmentReference color = {0, VK_IMAGE_LAYOUT_GENERAL}, depth = {1, VK_IMAGE_LAYOUT_GENERAL};
    VkSubpassDescription subpass = {.colorAttachmentCount = 1,
                                    .pColorAttachments = &color,
                                    .pDepthStencilAttachment = pipelines->depth_format ? &depth : NULL};
    VkRenderPassCreateInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                   .attachmentCount = pipelines->depth_format ? 2 : 1, .pAttachments = attachments,
                                   .subpassCount = 1, .pSubpasses = &subpass};
    VK_CREATE(pipelines->render_pass, pipelines->device->vk.vkCreateRenderPass(pipelines->device->handle, &info, NULL,
                                                                               &pipelines->render_pass));
    return BT_OK;
}

static bt_result create_pipeline(bti_pipelines *pipelines, bti_stages *stages, bt_error *error) {
    BT_TRY(bti_stages_add(pipelines, stages, VK_SHADER_STAGE_VERTEX_BIT, "display.vert", error));
    BT_TRY(bti_stages_add(pipelines, stages, VK_SHADER_STAGE_FRAGMENT_BIT, "display.frag", error));
    VkPipelineVertexInputStateCreateInfo input = {VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    VkPipelineInputAssemblyStateCreateInfo assembly = {VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                                                       .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    VkPipelineViewportStateCreateInfo viewport = {VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                                                  .viewportCount = 1, .scissorCount = 1};
    VkPipelineRasterizationStateCreateInfo raster = {VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
                                                     .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo samples = {VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    VkPipelineDepthStencilStateCreateInfo depth = {VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                                   .depthTestEnable = VK_TRUE, .depthWriteEnable = VK_TRUE,
                                                   .depthCompareOp = VK_COMPARE_OP_ALWAYS};
    VkPipelineColorBlendStateCreateInfo blend = {
        VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = 1,
        .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xf}};
    VkPipelineDynamicStateCreateInfo dynamic = {
        VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, .dynamicStateCount = 2,
        .pDynamicStates = (VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR}};
    VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         .flags = pipelines->device->pipeline_flags,
                                         .stageCount = stages->count,
                                         .pStages = stages->infos,
                                         .pVertexInputState = &input,
                                         .pInputAssemblyState = &assembly,
                                         .pViewportState = &viewport,
                                         .pRasterizationState = &raster,
                                         .pMultisampleState = &samples,
                                         .pDepthStencilState = &depth,
                                         .pColorBlendState = &blend,
                                         .pDynamicState = &dynamic,
                                         .layout = pipelines->layout,
                                         .renderPass = pipelines->render_pass};
    VK_TRY(pipelines->device->vk.vkCreateGraphicsPipelines(pipelines->device->handle, pipelines->cache, 1, &info, NULL,
                                                           &pipelines->draw));
    return BT_OK;
}

bt_result bti_draw_create(bti_pipelines *pipelines, bt_error *error) {
    BT_TRY(check_format(pipelines->device, pipelines->color_format, VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT, "colour",
                        error));
    if (pipelines->depth_format)
        BT_TRY(check_format(pipelines->device, pipelines->depth_format, VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT,
                            "depth", error));
    BT_TRY(create_render_pass(pipelines, error));
    bti_stages stages = {0};
    bt_result result = create_pipeline(pipelines, &stages, error);
    bti_stages_free(pipelines, &stages);
    return result;
}

bt_result bti_draw(bti_pipelines *pipelines, bti_batch *batch, VkDescriptorSet set, gpu_push push,
                   const bt_target *target, bt_error *error) {
    const struct VolkDeviceTable *vk = &pipelines->device->vk;
    // Made anew each frame: a host may destroy its views and get the same handles back for others.
    VkFramebufferCreateInfo info = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                    .renderPass = pipelines->render_pass,
                                    .attachmentCount = pipelines->depth_format ? 2 : 1,
                                    .pAttachments = (VkImageView[]){target->color, target->depth},
                                    .width = target->width,
                                    .height = target->height,
                                    .layers = 1};
    VkFramebuffer framebuffer;
    BT_TRY(bti_batch_reserve_garbage(batch, 1, error));
    VK_TRY(vk->vkCreateFramebuffer(pipelines->device->handle, &info, NULL, &framebuffer));
    bti_batch_retire(batch, (bti_garbage){.framebuffer = framebuffer});

    VkCommandBuffer commands = batch->commands;
    VkRenderPassBeginInfo begin = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, .renderPass = pipelines->render_pass,
                                   .framebuffer = framebuffer, .renderArea.extent = {target->width, target->height}};
    push.index = encodes_srgb(pipelines->color_format);
    vk->vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    vk->vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines->draw);
    vk->vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines->layout, 0, 1, &set, 0, NULL);
    vk->vkCmdPushConstants(commands, pipelines->layout, bti_all_stages(pipelines->device), 0, sizeof push, &push);
    vk->vkCmdSetViewport(commands, 0, 1, &(VkViewport){0, 0, (float)target->width, (float)target->height, 0, 1});
    vk->vkCmdSetScissor(commands, 0, 1, &begin.renderArea);
    vk->vkCmdDraw(commands, 3, 1, 0, 0);
    vk->vkCmdEndRenderPass(commands);
    bti_batch_barrier(batch);
    return BT_OK;
}
