// The smoke kernels for Vulkan, as core/probe/compute_api.h describes them. The probe runs the
// SPIR-V in smoke.glsl.inc, so after a change here run this, which needs glslangValidator:
//     cmake -DLANGUAGE=glsl -P resources/kernels/compile.cmake
#version 450

const uint groupSize = 64;
layout(local_size_x = groupSize) in;

layout(std430, binding = 0) readonly buffer A { float a[]; };
layout(std430, binding = 1) readonly buffer B { float b[]; };
layout(std430, binding = 2) writeonly buffer Result { float result[]; };

layout(push_constant) uniform Parameters {
    uint count;
    float scale;
};

void saxpy(uint thread) {
    if (thread < count) {
        result[thread] = scale * a[thread] + b[thread];
    }
}

shared float partial[groupSize];

void sum(uint thread) {
    uint lane = gl_LocalInvocationIndex;
    float value = 0.0;
    if (thread < count) {
        value = a[thread];
    }
    partial[lane] = value;
    barrier();
    for (uint stride = groupSize / 2; stride > 0; stride /= 2) {
        if (lane < stride) {
            partial[lane] += partial[lane + stride];
        }
        barrier();
    }
    if (lane == 0) {
        result[gl_WorkGroupID.x] = partial[0];
    }
}

void matmul(uint thread) {
    if (thread < count * count) {
        uint row = thread / count;
        uint column = thread % count;
        float total = 0.0;
        for (uint k = 0; k < count; ++k) {
            total += a[row * count + k] * b[k * count + column];
        }
        result[thread] = total;
    }
}

void main() {
    KERNEL(gl_GlobalInvocationID.x);
}
