/* The fuzzer's bytes steer the property tests' choices: a declaration, a call, a range, sources,
 * values and, now and then, a mistake. trial.h says what is checked. One input in five is a
 * converting row copy instead: see row_trial.h. */
#include <stdlib.h>

#include "../writer/driver/row_trial.h"
#include "../writer/driver/scenario.h"
#include "support/declaration.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    rng random = {.script = data, .script_size = size};
    random.state = rng_below(&random, 1 << 16);
    if (rng_one_in(&random, 5)) {
        if (!random_row_trial_passes(&random))
            abort();
        return 0;
    }
    scenario s = {.random = &random, .kind = (job_kind)rng_below(&random, JOB_KIND_COUNT)};
    s.options.mistaken = rng_one_in(&random, 3);
    if (rng_one_in(&random, 3))
        scenario_draw_vertices(&s, rng_below(&random, 300));
    else
        scenario_draw_block(&s, (vtx_rules)rng_below(&random, RULES_COUNT));
    if (!scenario_passes(&s))
        abort();
    return 0;
}
