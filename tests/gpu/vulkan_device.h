/* A headless Vulkan 1.3 device under the validation layer, and the objects that tests need. */
#ifndef TESTS_GPU_VULKAN_DEVICE_H
#define TESTS_GPU_VULKAN_DEVICE_H

#include <vulkan/vulkan.h>

#include "support/test.h"

#define assert_vk(call) assert_int_equal(call, VK_SUCCESS)

typedef struct vulkan_device {
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkPhysicalDevice physical;
    VkDevice device; /* with every core feature that it has, but robust access */
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer commands;
    unsigned messages; /* warnings and errors of the validation layer */
} vulkan_device;

extern vulkan_device vulkan;

/* Prefers a software driver. False, with the reason on stderr, if there is no device or layer. */
bool vulkan_open(void);
void vulkan_close(void);

/* Record into vulkan.commands between these two. The second waits until the host can read the
 * results, and fails the test if the validation layer has said anything. */
void vulkan_begin(void);
void vulkan_submit(void);

typedef struct vulkan_buffer {
    VkBuffer buffer;
    VkDeviceMemory memory;
    void *mapped;
} vulkan_buffer;

/* For any use. data may be NULL, for bytes of 0xcd. */
vulkan_buffer vulkan_buffer_create(const void *data, size_t size);
void vulkan_buffer_destroy(vulkan_buffer buffer);

typedef struct vulkan_image {
    VkImage image;
    VkDeviceMemory memory;
    VkImageLayout layout;
    VkImageAspectFlags aspects;
} vulkan_image;

/* It can be copied both ways, besides `usage`. */
vulkan_image vulkan_image_create(const vtx_texture_desc *desc, VkFormat format,
                                 VkImageUsageFlags usage);
void vulkan_image_destroy(vulkan_image image);

/* Records a barrier that waits for all earlier commands. */
void vulkan_image_transition(vulkan_image *image, VkImageLayout layout);

#endif
