#include "vulkan_device.h"

#include <stdio.h>

#include "driver.h"

vulkan_device vulkan;

static VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                 VkDebugUtilsMessageTypeFlagsEXT types,
                                                 const VkDebugUtilsMessengerCallbackDataEXT *data,
                                                 void *user) {
    (void)severity;
    (void)types;
    (void)user;
    fprintf(stderr, "%s\n", data->pMessage);
    vulkan.messages++;
    return VK_FALSE;
}

#define INSTANCE_FUNCTION(name) ((PFN_##name)vkGetInstanceProcAddr(vulkan.instance, #name))

static bool create_instance(void) {
    const VkDebugUtilsMessengerCreateInfoEXT messenger = {
        VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = on_message,
    };
    const VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info = {
        VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = &messenger,
        .pApplicationInfo = &application,
        .enabledLayerCount = 1,
        .ppEnabledLayerNames = (const char *[]){"VK_LAYER_KHRONOS_validation"},
        .enabledExtensionCount = 1,
        .ppEnabledExtensionNames = (const char *[]){VK_EXT_DEBUG_UTILS_EXTENSION_NAME},
    };
    return vkCreateInstance(&info, NULL, &vulkan.instance) == VK_SUCCESS &&
           INSTANCE_FUNCTION(vkCreateDebugUtilsMessengerEXT)(vulkan.instance, &messenger, NULL,
                                                             &vulkan.messenger) == VK_SUCCESS;
}

static bool choose_device(void) {
    VkPhysicalDevice devices[16];
    uint32_t count = VTX_COUNTOF(devices);
    if (vkEnumeratePhysicalDevices(vulkan.instance, &count, devices) < 0)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(devices[i], &properties);
        if (properties.apiVersion >= VK_API_VERSION_1_3 &&
            (!vulkan.physical || properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU))
            vulkan.physical = devices[i];
    }
    return vulkan.physical != NULL;
}

static bool create_device(void) {
    VkPhysicalDeviceVulkan13Features v13 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceVulkan12Features v12 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                            .pNext = &v13};
    VkPhysicalDeviceVulkan11Features v11 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
                                            .pNext = &v12};
    VkPhysicalDeviceFeatures2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &v11};
    vkGetPhysicalDeviceFeatures2(vulkan.physical, &all);
    all.features.robustBufferAccess = VK_FALSE; /* it would excuse reads past a buffer */
    const VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueCount = 1, .pQueuePriorities = &(float){1}};
    const VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .pNext = &all,
                                     .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue};
    const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT};
    if (vkCreateDevice(vulkan.physical, &info, NULL, &vulkan.device) != VK_SUCCESS ||
        vkCreateCommandPool(vulkan.device, &pool, NULL, &vulkan.pool) != VK_SUCCESS)
        return false;
    vkGetDeviceQueue(vulkan.device, 0, 0, &vulkan.queue);
    const VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                  .commandPool = vulkan.pool,
                                                  .commandBufferCount = 1};
    return vkAllocateCommandBuffers(vulkan.device, &commands, &vulkan.commands) == VK_SUCCESS;
}

bool vulkan_open(void) {
    driver_loading_begin();
    const bool opened = create_instance() && choose_device() && create_device();
    driver_loading_end();
    if (!opened) {
        fputs("needs a Vulkan 1.3 driver and the validation layer\n", stderr);
        vulkan_close();
    }
    return opened;
}

void vulkan_close(void) {
    if (vulkan.device) {
        vkDestroyCommandPool(vulkan.device, vulkan.pool, NULL);
        vkDestroyDevice(vulkan.device, NULL);
    }
    if (vulkan.messenger)
        INSTANCE_FUNCTION(vkDestroyDebugUtilsMessengerEXT)(vulkan.instance, vulkan.messenger, NULL);
    vkDestroyInstance(vulkan.instance, NULL);
}

void vulkan_begin(void) {
    const VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    assert_vk(vkBeginCommandBuffer(vulkan.commands, &info));
}

void vulkan_submit(void) {
    const VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                     .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(vulkan.commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, NULL, 0, NULL);

    assert_vk(vkEndCommandBuffer(vulkan.commands));
    assert_int_equal(vulkan.messages, 0);
    const VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                               .pCommandBuffers = &vulkan.commands};
    assert_vk(vkQueueSubmit(vulkan.queue, 1, &info, VK_NULL_HANDLE));
    assert_vk(vkQueueWaitIdle(vulkan.queue));
    assert_int_equal(vulkan.messages, 0);
}

static VkDeviceMemory allocate(VkMemoryRequirements needs, VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties properties;
    vkGetPhysicalDeviceMemoryProperties(vulkan.physical, &properties);
    uint32_t type = 0;
    while (type < properties.memoryTypeCount &&
           !(needs.memoryTypeBits >> type & 1 &&
             (properties.memoryTypes[type].propertyFlags & flags) == flags))
        type++;
    const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                       .allocationSize = needs.size, .memoryTypeIndex = type};
    VkDeviceMemory memory;
    assert_vk(vkAllocateMemory(vulkan.device, &info, NULL, &memory));
    return memory;
}

vulkan_buffer vulkan_buffer_create(const void *data, size_t size) {
    const VkBufferCreateInfo info = {
        VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                 VK_BUFFER_USAGE_VERTEX_BUFFER_BIT};
    vulkan_buffer result;
    VkMemoryRequirements needs;
    assert_vk(vkCreateBuffer(vulkan.device, &info, NULL, &result.buffer));
    vkGetBufferMemoryRequirements(vulkan.device, result.buffer, &needs);
    result.memory =
        allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    assert_vk(vkBindBufferMemory(vulkan.device, result.buffer, result.memory, 0));
    assert_vk(vkMapMemory(vulkan.device, result.memory, 0, size, 0, &result.mapped));
    if (data)
        memcpy(result.mapped, data, size);
    else
        memset(result.mapped, 0xcd, size);
    return result;
}

void vulkan_buffer_destroy(vulkan_buffer buffer) {
    vkDestroyBuffer(vulkan.device, buffer.buffer, NULL);
    vkFreeMemory(vulkan.device, buffer.memory, NULL);
}

vulkan_image vulkan_image_create(const vtx_texture_desc *desc, VkFormat format,
                                 VkImageUsageFlags usage) {
    const VkImageCreateInfo info = {
        VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = desc->depth > 1 ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
        .format = format,
        .extent = {desc->width, desc->height, desc->depth},
        .mipLevels = desc->mip_levels,
        .arrayLayers = desc->layers,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
    };
    const vtx_format_info facts = vtx_format_describe((vtx_format)format);
    const VkImageAspectFlags planes = (facts.depth ? VK_IMAGE_ASPECT_DEPTH_BIT : 0) |
                                      (facts.stencil ? VK_IMAGE_ASPECT_STENCIL_BIT : 0);
    vulkan_image result = {.layout = VK_IMAGE_LAYOUT_UNDEFINED,
                           .aspects = planes ? planes : VK_IMAGE_ASPECT_COLOR_BIT};
    VkMemoryRequirements needs;
    assert_vk(vkCreateImage(vulkan.device, &info, NULL, &result.image));
    vkGetImageMemoryRequirements(vulkan.device, result.image, &needs);
    result.memory = allocate(needs, 0);
    assert_vk(vkBindImageMemory(vulkan.device, result.image, result.memory, 0));
    return result;
}

void vulkan_image_transition(vulkan_image *image, VkImageLayout layout) {
    const VkImageMemoryBarrier barrier = {
        VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
        .oldLayout = image->layout,
        .newLayout = layout,
        .image = image->image,
        .subresourceRange = {image->aspects, 0, VK_REMAINING_MIP_LEVELS, 0,
                             VK_REMAINING_ARRAY_LAYERS},
    };
    vkCmdPipelineBarrier(vulkan.commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
    image->layout = layout;
}

void vulkan_image_destroy(vulkan_image image) {
    vkDestroyImage(vulkan.device, image.image, NULL);
    vkFreeMemory(vulkan.device, image.memory, NULL);
}
