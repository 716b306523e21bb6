#include "writer/records/task.h"

#include "core/base/compiler.h"
#include "writer/convert/float_mode.h"
#include "writer/records/execute.h"
#include "writer/records/indexed.h"
#include "writer/records/strategy.h"

#include <string.h>

_Static_assert(VTX_MAX_WEIGHTS <= VTX_STACK_MOVES && VTX_STACK_MOVES <= VTX_MOST_INDEXED_SLOTS,
               "a part of a plan holds a whole sum, and can be gathered");

static void execute_run(const vtx_record_plan *plan, const vtx_run *run) {
    (run->is_indexed ? vtx_execute_indexed : vtx_execute)(plan, run);
}

static bool check_values_fit(const vtx_record_plan *plan, const vtx_run *run,
                             const vtx_subject *subject, vtx_error *error) {
    vtx_unfit unfit;
    return (run->is_indexed ? vtx_indexed_values_fit : vtx_values_fit)(plan, run, &unfit) ||
           vtx_report_unfit(plan, subject, &unfit, error);
}

static VTX_NOINLINE bool compile_and_run(const vtx_record_plan *given, vtx_run *run,
                                         const vtx_subject *subject, vtx_error *error) {
    vtx_shuffler shuffler;
    vtx_record_plan plan = *given;
    plan.is_kept = false;
    plan.shuffler = NULL;
    vtx_add_shuffler(&plan, run->stride, run->count, &shuffler);
    return vtx_run_plan(&plan, run, subject, error);
}

bool vtx_run_plan(const vtx_record_plan *plan, vtx_run *run, const vtx_subject *subject,
                  vtx_error *error) {
    if (plan->is_kept && !run->is_indexed && vtx_wants_unmasked(plan, run->stride, run->count))
        return compile_and_run(plan, run, subject, error);
    const uint64_t mode = plan->converts ? vtx_float_mode_enter() : VTX_DEFAULT_MODE;
    const bool fits = !plan->needs_scan || check_values_fit(plan, run, subject, error);
    if (fits) {
        run->streaming = vtx_wants_streaming(plan, run->count);
        execute_run(plan, run);
        if (run->streaming)
            plan->kernels->stream_fence();
    }
    if (plan->converts)
        vtx_float_mode_leave(mode);
    return fits;
}

static void start_planner(vtx_planner *planner, vtx_task *task, vtx_access access,
                          vtx_error *error) {
    const vtx_plan_memory memory = {task->memory.moves, task->memory.slots, task->memory.streams,
                                    VTX_STACK_MOVES, VTX_STACK_MOVES};
    vtx_planner_start(planner, &memory, access, error);
}

bool vtx_task_plan(vtx_task *task, vtx_access access, vtx_error *error) {
    vtx_planner planner;
    start_planner(&planner, task, access, error);
    if (!task->describe(&planner, task->context))
        return false;
    task->plan = vtx_planner_finish(&planner);
    return true;
}

/* One description of a task whose plan does not fit. */
typedef struct plan_pass {
    vtx_task *task;
    vtx_run run;
    bool scans; /* else it writes */
} plan_pass;

static bool run_part_of_plan(vtx_planner *planner) {
    const plan_pass *pass = planner->drain_context;
    vtx_record_plan part = planner->plan;
    if (pass->scans)
        return check_values_fit(&part, &pass->run, &pass->task->subject, planner->error);
    part.access = part.access == VTX_ACCESS_READ ? VTX_ACCESS_READ : VTX_ACCESS_UPDATE;
    part.size = pass->run.last_size;
    execute_run(&part, &pass->run);
    return true;
}

static VTX_NOINLINE bool run_pass(const plan_pass *pass, vtx_error *error) {
    vtx_planner planner;
    start_planner(&planner, pass->task, pass->task->plan.access, error);
    planner.drain = run_part_of_plan;
    planner.drain_context = pass;
    return pass->task->describe(&planner, pass->task->context) && run_part_of_plan(&planner);
}

/* Whole records still reach the buffer complete, at the price of a pass for each tile. The stack
 * has no room for both this and the tile of a run with indices. */
static VTX_NOINLINE void stage_in_passes(vtx_task *task) {
    _Alignas(64) uint8_t staging[VTX_STAGING_SIZE];
    const vtx_record_plan *plan = &task->plan;
    const size_t length = vtx_tile_length(&task->run, plan->size, 1);
    for (size_t done = 0; done < task->run.count; done += length) {
        const vtx_run tile = vtx_run_part(plan, &task->run, done, length);
        plan_pass pass = {task, tile, false};
        pass.run.records = staging;
        pass.run.stride = plan->size;
        memset(staging, 0, tile.count * plan->size);
        run_pass(&pass, NULL);
        vtx_flush(plan, &tile, staging);
    }
}

/* A write with no moves. */
static void zero_before_passes(const vtx_task *task) {
    const vtx_record_plan empty = {.access = VTX_ACCESS_WRITE,
                                   .moves = task->memory.moves,
                                   .size = task->plan.size,
                                   .kernels = task->plan.kernels};
    if (task->run.scatter)
        vtx_execute_indexed(&empty, &task->run);
    else
        vtx_zero_records(&empty, &task->run);
}

static bool run_in_passes(vtx_task *task, vtx_error *error) {
    const vtx_record_plan *plan = &task->plan;
    if (plan->needs_scan && !run_pass(&(plan_pass){task, task->run, true}, error))
        return false;
    if (plan->access == VTX_ACCESS_WRITE && plan->size <= VTX_STAGING_SIZE &&
        !task->run.is_indexed) {
        stage_in_passes(task);
        return true;
    }
    if (plan->access == VTX_ACCESS_WRITE)
        zero_before_passes(task);
    return run_pass(&(plan_pass){task, task->run, false}, error);
}

bool vtx_task_run(vtx_task *task, vtx_error *error) {
    task->run.streams = task->memory.streams;
    if (task->plan.moves) {
        task->run.spare = (uint8_t *)(task->memory.moves + task->plan.move_count);
        task->run.spare_size = (VTX_STACK_MOVES - task->plan.move_count) * sizeof(vtx_move);
    }
    if (vtx_wants_shuffler(&task->plan, task->run.count))
        return compile_and_run(&task->plan, &task->run, &task->subject, error);
    if (task->plan.moves)
        return vtx_run_plan(&task->plan, &task->run, &task->subject, error);
    const uint64_t mode = vtx_float_mode_enter();
    const bool succeeded = run_in_passes(task, error);
    vtx_float_mode_leave(mode);
    return succeeded;
}
