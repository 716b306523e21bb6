#include "writer/records/sums.h"

#include "core/base/arithmetic.h"
#include "core/base/fail.h"

/* Element `index` of an array of any rank; the last dimension runs fastest. */
static vtx_member nth_element(const vtx_member *array, uint32_t index) {
    vtx_member element = *array;
    for (size_t i = VTX_MAX_ARRAY_RANK; i-- > 0;) {
        const uint32_t length = VTX_MAX(array->array[i], 1);
        element.offset += index % length * array->array_stride[i];
        element.array[i] = 0;
        index /= length;
    }
    return element;
}

static uint32_t element_count_of(const vtx_member *array) {
    uint32_t elements = 1;
    for (size_t i = 0; i < VTX_MAX_ARRAY_RANK; i++)
        elements *= VTX_MAX(array->array[i], 1);
    return elements;
}

bool vtx_is_one_sum(const vtx_member *member) {
    const uint64_t weights =
        (uint64_t)element_count_of(member) * vtx_type_describe(member->type).rows;
    return member->array[0] != 0 && weights <= VTX_MAX_WEIGHTS;
}

bool vtx_prepare_sum(vtx_planner *planner, const vtx_source *source, const char *name,
                     vtx_weight_sum *sum) {
    if (source->sum_with_previous)
        return sum->weights > 0 ||
               VTX_FAIL(planner->error, VTX_ERROR_ARGUMENT,
                        "%.100s: has sum_with_previous, but is the first source", name);
    sum->weights = 0;
    return vtx_planner_reserve(planner, VTX_MAX_WEIGHTS);
}

static bool add_to_sum(vtx_weight_sum *sum, const vtx_member *stored, uint32_t elements,
                       vtx_error *error) {
    const vtx_type_info info = vtx_type_describe(stored->type);
    if (sum->weights > 0 && info.scalar != sum->scalar)
        return VTX_FAIL(error, VTX_ERROR_UNSUPPORTED,
                        "%.100s: is %s, but the weights that it is summed with are %s",
                        stored->name, vtx_type_name(stored->type), vtx_type_name(sum->scalar));
    sum->scalar = info.scalar;
    sum->weights += (uint64_t)elements * info.rows;
    if (sum->weights > VTX_MAX_WEIGHTS)
        return VTX_FAIL(error, VTX_ERROR_LIMIT,
                        "%.100s: makes %llu weights in one unit_sum, which takes %d", stored->name,
                        (unsigned long long)sum->weights, VTX_MAX_WEIGHTS);
    return true;
}

bool vtx_plan_summed(vtx_planner *planner, const vtx_bound_source *binding, vtx_weight_sum *sum) {
    const bool starts_sum = sum->weights == 0;
    const uint32_t elements = element_count_of(&binding->stored);
    if (!add_to_sum(sum, &binding->stored, elements, planner->error))
        return false;
    planner->options.unit_sum = true;
    for (uint32_t i = 0; i < elements; i++) {
        const vtx_member stored = nth_element(&binding->stored, i);
        const vtx_member given = nth_element(&binding->given, i);
        planner->options.sum_role = starts_sum && i == 0 ? VTX_STARTS_SUM : VTX_JOINS_SUM;
        if (!vtx_plan_pair(planner, &stored, &given))
            return false;
    }
    return true;
}
