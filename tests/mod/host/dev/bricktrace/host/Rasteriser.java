package dev.bricktrace.host;

import com.mojang.blaze3d.pipeline.RenderTarget;
import com.mojang.renderpearl.backend.vulkan.VulkanCommandEncoder;
import com.mojang.renderpearl.backend.vulkan.VulkanGpuTextureView;
import java.util.function.Consumer;
import net.minecraft.world.phys.Vec3;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.KHRDynamicRendering;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkClearAttachment;
import org.lwjgl.vulkan.VkClearRect;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkGraphicsPipelineCreateInfo;
import org.lwjgl.vulkan.VkPipelineColorBlendAttachmentState;
import org.lwjgl.vulkan.VkPipelineColorBlendStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineDepthStencilStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineDynamicStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineInputAssemblyStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineLayoutCreateInfo;
import org.lwjgl.vulkan.VkPipelineMultisampleStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineRasterizationStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineRenderingCreateInfo;
import org.lwjgl.vulkan.VkPipelineShaderStageCreateInfo;
import org.lwjgl.vulkan.VkPipelineVertexInputStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineViewportStateCreateInfo;
import org.lwjgl.vulkan.VkPushConstantRange;
import org.lwjgl.vulkan.VkRect2D;
import org.lwjgl.vulkan.VkRenderingAttachmentInfo;
import org.lwjgl.vulkan.VkRenderingInfo;
import org.lwjgl.vulkan.VkShaderModuleCreateInfo;
import org.lwjgl.vulkan.VkViewport;

/** The game's share of a frame: render passes, and entities tested against reversed depth. */
public final class Rasteriser {
    public static final int ENTITY_COLOR = 0xff00ff;

    private final Targets targets;
    private final VkDevice device;
    private final long layout;
    private final long pipeline;
    private int width;
    private int height;

    /** An upright square that faces along Z. */
    public record Entity(double x, double y, double z, float halfSize) {}

    Rasteriser(Targets targets) {
        this.targets = targets;
        device = targets.vulkan().device.vkDevice();
        try (MemoryStack stack = MemoryStack.stackPush()) {
            var matrix = VkPushConstantRange.calloc(1, stack)
                    .stageFlags(VK10.VK_SHADER_STAGE_VERTEX_BIT)
                    .size(64);
            layout = Vulkan.create(out -> VK10.vkCreatePipelineLayout(
                    device,
                    VkPipelineLayoutCreateInfo.calloc(stack).sType$Default().pPushConstantRanges(matrix),
                    null,
                    out));
            pipeline = createPipeline(stack);
        }
    }

    private long createPipeline(MemoryStack stack) {
        var stages = VkPipelineShaderStageCreateInfo.calloc(2, stack);
        loadShader(stages.get(0), VK10.VK_SHADER_STAGE_VERTEX_BIT, "entity.vert.spv", stack);
        loadShader(stages.get(1), VK10.VK_SHADER_STAGE_FRAGMENT_BIT, "entity.frag.spv", stack);
        var info = VkGraphicsPipelineCreateInfo.calloc(1, stack)
                .sType$Default()
                .pNext(VkPipelineRenderingCreateInfo.calloc(stack)
                        .sType$Default()
                        .colorAttachmentCount(1)
                        .pColorAttachmentFormats(stack.ints(VK10.VK_FORMAT_R8G8B8A8_UNORM))
                        .depthAttachmentFormat(VK10.VK_FORMAT_D32_SFLOAT))
                .stageCount(2)
                .pStages(stages)
                .layout(layout)
                .pVertexInputState(
                        VkPipelineVertexInputStateCreateInfo.calloc(stack).sType$Default())
                .pInputAssemblyState(VkPipelineInputAssemblyStateCreateInfo.calloc(stack)
                        .sType$Default()
                        .topology(VK10.VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP))
                .pViewportState(VkPipelineViewportStateCreateInfo.calloc(stack)
                        .sType$Default()
                        .viewportCount(1)
                        .scissorCount(1))
                .pRasterizationState(VkPipelineRasterizationStateCreateInfo.calloc(stack)
                        .sType$Default()
                        .lineWidth(1))
                .pMultisampleState(VkPipelineMultisampleStateCreateInfo.calloc(stack)
                        .sType$Default()
                        .rasterizationSamples(1))
                .pDepthStencilState(VkPipelineDepthStencilStateCreateInfo.calloc(stack)
                        .sType$Default()
                        .depthTestEnable(true)
                        .depthWriteEnable(true)
                        .depthCompareOp(VK10.VK_COMPARE_OP_GREATER_OR_EQUAL))
                .pColorBlendState(VkPipelineColorBlendStateCreateInfo.calloc(stack)
                        .sType$Default()
                        .pAttachments(VkPipelineColorBlendAttachmentState.calloc(1, stack)
                                .colorWriteMask(15)))
                .pDynamicState(VkPipelineDynamicStateCreateInfo.calloc(stack)
                        .sType$Default()
                        .pDynamicStates(stack.ints(VK10.VK_DYNAMIC_STATE_VIEWPORT, VK10.VK_DYNAMIC_STATE_SCISSOR)));
        long created = Vulkan.create(out -> VK10.vkCreateGraphicsPipelines(device, 0, info, null, out));
        stages.forEach(stage -> VK10.vkDestroyShaderModule(device, stage.module(), null));
        return created;
    }

    private void loadShader(VkPipelineShaderStageCreateInfo stage, int kind, String name, MemoryStack stack) {
        byte[] code = Resources.read(name);
        var info = VkShaderModuleCreateInfo.calloc(stack)
                .sType$Default()
                .pCode(stack.malloc(4, code.length).put(code).flip());
        stage.sType$Default()
                .stage(kind)
                .pName(stack.ASCII("main"))
                .module(Vulkan.create(out -> VK10.vkCreateShaderModule(device, info, null, out)));
    }

    /** A pass that clears colour and depth to 0, or loads them. */
    public void pass(RenderTarget target, boolean clear, Consumer<VkCommandBuffer> contents) {
        width = target.getColorTextureView().getWidth(0);
        height = target.getColorTextureView().getHeight(0);
        VulkanCommandEncoder encoder = targets.vulkan().device.createCommandEncoder();
        targets.record(commands -> {
            try (MemoryStack stack = MemoryStack.stackPush()) {
                var attachments = VkRenderingAttachmentInfo.calloc(2, stack);
                attachments.forEach(attachment -> attachment
                        .sType$Default()
                        .imageLayout(VK10.VK_IMAGE_LAYOUT_GENERAL)
                        .loadOp(clear ? VK10.VK_ATTACHMENT_LOAD_OP_CLEAR : VK10.VK_ATTACHMENT_LOAD_OP_LOAD));
                attachments.get(0).imageView(((VulkanGpuTextureView) target.getColorTextureView()).vkImageView());
                attachments.get(1).imageView(((VulkanGpuTextureView) target.getDepthTextureView()).vkImageView());
                var area = VkRect2D.calloc(1, stack).extent(extent -> extent.set(width, height));
                KHRDynamicRendering.vkCmdBeginRenderingKHR(
                        commands,
                        VkRenderingInfo.calloc(stack)
                                .sType$Default()
                                .renderArea(area.get(0))
                                .layerCount(1)
                                .pColorAttachments(attachments.slice(0, 1))
                                .pDepthAttachment(attachments.get(1)));
                VK10.vkCmdSetViewport(
                        commands,
                        0,
                        VkViewport.calloc(1, stack).width(width).height(height).maxDepth(1));
                VK10.vkCmdSetScissor(commands, 0, area);
            }
            encoder.renderPassOpen = true;
            contents.accept(commands);
            encoder.renderPassOpen = false;
            KHRDynamicRendering.vkCmdEndRenderingKHR(commands);
        });
    }

    public void fill(VkCommandBuffer commands, int rgb) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            var clear = VkClearAttachment.calloc(1, stack).aspectMask(VK10.VK_IMAGE_ASPECT_COLOR_BIT);
            clear.clearValue()
                    .color()
                    .float32(stack.floats((rgb >> 16) / 255f, (rgb >> 8 & 255) / 255f, (rgb & 255) / 255f, 1));
            VK10.vkCmdClearAttachments(
                    commands, clear, VkClearRect.calloc(1, stack).layerCount(1).rect(rect -> rect.extent()
                            .set(width, height)));
        }
    }

    public void draw(VkCommandBuffer commands, Entity entity, Vec3 eye, Matrix4fc viewProjection) {
        Matrix4f transform = new Matrix4f(viewProjection)
                .translate((float) (entity.x - eye.x), (float) (entity.y - eye.y), (float) (entity.z - eye.z))
                .scale(entity.halfSize);
        VK10.vkCmdBindPipeline(commands, VK10.VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
        VK10.vkCmdPushConstants(commands, layout, VK10.VK_SHADER_STAGE_VERTEX_BIT, 0, transform.get(new float[16]));
        VK10.vkCmdDraw(commands, 4, 1, 0, 0);
    }

    void close() {
        VK10.vkDestroyPipeline(device, pipeline, null);
        VK10.vkDestroyPipelineLayout(device, layout, null);
    }
}
