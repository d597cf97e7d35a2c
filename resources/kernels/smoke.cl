// The kernels that core/probe/compute_api.h describes.
#define GROUP_SIZE 64
#define PARAMETERS global const float* a, global const float* b, global float* out, uint count, float scale

kernel void saxpy(PARAMETERS) {
    const uint i = get_global_id(0);
    if (i < count) {
        out[i] = scale * a[i] + b[i];
    }
}

kernel void sum(PARAMETERS) {
    local float partial[GROUP_SIZE];
    const uint lane = get_local_id(0);
    partial[lane] = get_global_id(0) < count ? a[get_global_id(0)] : 0.0f;
    for (uint reach = GROUP_SIZE / 2; reach > 0; reach /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < reach) {
            partial[lane] += partial[lane + reach];
        }
    }
    if (lane == 0) {
        out[get_group_id(0)] = partial[0];
    }
}

kernel void matmul(PARAMETERS) {
    const uint i = get_global_id(0);
    if (i < count * count) {
        float total = 0.0f;
        for (uint k = 0; k < count; ++k) {
            total += a[i / count * count + k] * b[k * count + i % count];
        }
        out[i] = total;
    }
}
