// The kernels that core/probe/compute_api.h describes. hiprtc needs no #include for them.
constexpr unsigned groupSize = 64;
#define KERNEL(name) \
    extern "C" __global__ void name(const float* a, const float* b, float* out, unsigned count, float scale)

KERNEL(saxpy) {
    const unsigned thread = blockIdx.x * groupSize + threadIdx.x;
    if (thread >= count) {
        return;
    }
    out[thread] = scale * a[thread] + b[thread];
}

KERNEL(sum) {
    __shared__ float sums[groupSize];
    const unsigned own = threadIdx.x;
    const unsigned thread = blockIdx.x * groupSize + own;
    sums[own] = thread < count ? a[thread] : 0.0f;
    for (unsigned half = groupSize / 2; half != 0; half /= 2) {
        __syncthreads();
        if (own < half) {
            sums[own] += sums[own + half];
        }
    }
    if (own == 0) {
        out[blockIdx.x] = sums[0];
    }
}

KERNEL(matmul) {
    const unsigned thread = blockIdx.x * groupSize + threadIdx.x;
    const unsigned row = thread / count;
    const unsigned column = thread % count;
    if (row >= count) {
        return;
    }
    float dot = 0.0f;
    for (unsigned step = 0; step < count; ++step) {
        dot += a[row * count + step] * b[step * count + column];
    }
    out[thread] = dot;
}
