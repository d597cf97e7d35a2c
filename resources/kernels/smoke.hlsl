// The smoke kernels for Direct3D 12, as core/probe/compute_api.h describes them. The probe runs the
// bytecode in smoke.hlsl.inc, because Wine 8 cannot compile them. After a change here run this,
// which needs fxc from the Windows SDK:
//     cmake -DLANGUAGE=hlsl -P resources/kernels/compile.cmake

// The inputs are writable too, so that one buffer may be both an input and the output.
RWStructuredBuffer<float> a : register(u0);
RWStructuredBuffer<float> b : register(u1);
RWStructuredBuffer<float> result : register(u2);

cbuffer Parameters : register(b0) {
    uint count;
    float scale;
};

#define GROUP_SIZE 64

[numthreads(GROUP_SIZE, 1, 1)]
void saxpy(uint3 thread : SV_DispatchThreadID) {
    if (thread.x < count) {
        result[thread.x] = scale * a[thread.x] + b[thread.x];
    }
}

groupshared float partial[GROUP_SIZE];

[numthreads(GROUP_SIZE, 1, 1)]
void sum(uint3 thread : SV_DispatchThreadID, uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    // A root descriptor has no bounds, so the load must not be hoisted out of its branch.
    float value = 0;
    [branch] if (thread.x < count) {
        value = a[thread.x];
    }
    partial[lane] = value;
    GroupMemoryBarrierWithGroupSync();
    for (uint stride = GROUP_SIZE / 2; stride > 0; stride /= 2) {
        if (lane < stride) {
            partial[lane] += partial[lane + stride];
        }
        GroupMemoryBarrierWithGroupSync();
    }
    if (lane == 0) {
        result[group.x] = partial[0];
    }
}

[numthreads(GROUP_SIZE, 1, 1)]
void matmul(uint3 thread : SV_DispatchThreadID) {
    if (thread.x < count * count) {
        uint row = thread.x / count;
        uint column = thread.x % count;
        float total = 0;
        for (uint k = 0; k < count; ++k) {
            total += a[row * count + k] * b[k * count + column];
        }
        result[thread.x] = total;
    }
}
