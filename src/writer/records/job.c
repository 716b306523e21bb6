#include "writer/records/job.h"

#include "core/base/arithmetic.h"
#include "core/base/compiler.h"
#include "writer/convert/float_mode.h"
#include "writer/kernels/dispatch.h"
#include "writer/records/misfit.h"

bool vtx_job_plan(vtx_job *job, vtx_move *moves, size_t capacity, vtx_error *error) {
    vtx_planner planner;
    vtx_planner_start(&planner, moves, capacity, job->is_whole, error);
    if (!job->describe(&planner, job->context))
        return false;
    job->batch.moves = planner.overflowed ? NULL : moves;
    job->batch.move_count = planner.overflowed ? 0 : planner.count;
    job->batch.kernels = vtx_kernels_get();
    return true;
}

static bool scan(const vtx_job *job, const vtx_batch *batch, vtx_error *error) {
    vtx_misfit misfit;
    return vtx_batch_fits(batch, &misfit) || vtx_report_misfit(job, &misfit, error);
}

static vtx_batch drained_batch(const vtx_planner *planner) {
    const vtx_job *job = planner->drain_context;
    vtx_batch batch = job->batch;
    batch.moves = planner->moves;
    batch.move_count = planner->count;
    return batch;
}

static bool scan_drained(vtx_planner *planner) {
    const vtx_batch batch = drained_batch(planner);
    return scan(planner->drain_context, &batch, planner->error);
}

static bool run_drained(vtx_planner *planner) {
    const vtx_batch batch = drained_batch(planner);
    vtx_batch_run(&batch);
    return true;
}

static VTX_NOINLINE bool run_pass(const vtx_job *job, bool (*drain)(vtx_planner *),
                                  vtx_error *error) {
    vtx_move moves[VTX_STACK_MOVES];
    vtx_planner planner;
    vtx_planner_start(&planner, moves, VTX_STACK_MOVES, job->is_whole, error);
    planner.drain = drain;
    planner.drain_context = job;
    return job->describe(&planner, job->context) && drain(&planner);
}

static bool run_in_passes(const vtx_job *job, vtx_error *error) {
    if (!run_pass(job, scan_drained, error))
        return false;
    if (job->is_whole)
        vtx_zero_whole(&job->batch, job->whole);
    return run_pass(job, run_drained, error);
}

static VTX_NOINLINE void write_whole(const vtx_job *job, const vtx_batch *batch) {
    vtx_assembly compiled;
    const vtx_assembly *assembly = NULL;
    if (batch->count >= VTX_FEW_RECORDS && job->assembly)
        assembly = job->assembly;
    else if (batch->count >= VTX_FEW_RECORDS &&
             vtx_assembly_compile(&compiled, batch, job->whole.size, VTX_ANY_WINDOW))
        assembly = &compiled;
    vtx_write_whole(batch, job->whole, assembly);
}

/* An update is never streamed: it leaves gaps in every cache line. */
static bool wants_streaming(const vtx_job *job) {
    uint64_t per_record = job->is_whole ? job->whole.size : 0;
    for (size_t i = 0; i < job->batch.move_count; i++)
        per_record += job->batch.moves[i].own.to ? job->batch.moves[i].conversion.to.size : 0;
    return job->batch.kernels->stream && per_record > 0 &&
           per_record * job->batch.count >= vtx_streaming_threshold();
}

static bool run_at_once(const vtx_job *job, vtx_error *error) {
    if (!scan(job, &job->batch, error))
        return false;
    vtx_batch batch = job->batch;
    batch.streaming = wants_streaming(job);
    if (job->is_whole)
        write_whole(job, &batch);
    else
        vtx_batch_run(&batch);
    if (batch.streaming)
        batch.kernels->stream_fence();
    return true;
}

bool vtx_job_run(const vtx_job *job, vtx_error *error) {
    if (job->batch.count == 0 || (job->is_whole && job->whole.size == 0))
        return true;
    const uint64_t mode = vtx_float_mode_enter();
    const bool succeeded = (job->batch.moves ? run_at_once : run_in_passes)(job, error);
    vtx_float_mode_leave(mode);
    return succeeded;
}
