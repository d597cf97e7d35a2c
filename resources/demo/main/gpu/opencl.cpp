#include "numkit.h"

#include <CL/cl.h>

#include <array>
#include <cstdlib>
#include <stdexcept>
#include <string>

namespace {

constexpr const char* kernelSource = R"(
kernel void multiply(global const float* a, global const float* b, global float* product) {
    const size_t row = get_global_id(0), column = get_global_id(1), size = get_global_size(0);
    float sum = 0;
    for (size_t k = 0; k < size; ++k)
        sum += a[row * size + k] * b[k * size + column];
    product[row * size + column] = sum;
})";

void check(cl_int result) {
    if (result != CL_SUCCESS) {
        throw std::runtime_error("OpenCL error " + std::to_string(result));
    }
}

// Shakedown names the chosen device by its place among the devices of all platforms.
cl_device_id chosenDevice() {
    std::vector<cl_platform_id> platforms(16);
    cl_uint count = 0;
    check(clGetPlatformIDs(16, platforms.data(), &count));
    platforms.resize(count);
    std::vector<cl_device_id> devices;
    for (cl_platform_id platform : platforms) {
        std::vector<cl_device_id> found(64);
        if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 64, found.data(), &count) == CL_SUCCESS) {
            found.resize(count);
            devices.insert(devices.end(), found.begin(), found.end());
        }
    }
    const char* index = std::getenv("SHAKEDOWN_DEVICE_INDEX");
    return devices.at(index != nullptr ? std::stoul(index) : 0);
}

} // namespace

numkit::Matrix numkit::matmulOnGpu(const Matrix& a, const Matrix& b) {
    cl_device_id device = chosenDevice();
    cl_int result = CL_SUCCESS;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &result);
    check(result);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
    const char* source = kernelSource;
    cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
    check(clBuildProgram(program, 1, &device, "", nullptr, nullptr));
    cl_kernel kernel = clCreateKernel(program, "multiply", nullptr);

    Matrix product(a.size);
    const std::size_t bytes = product.values.size() * sizeof(float);
    std::vector<cl_mem> buffers;
    for (Vector values : {a.values, b.values, product.values}) {
        cl_mem buffer =
            clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, values.data(), nullptr);
        check(
            clSetKernelArg(kernel, static_cast<cl_uint>(buffers.size()), sizeof(cl_mem), &buffer));
        buffers.push_back(buffer);
    }
    const std::array<std::size_t, 2> grid{a.size, a.size};
    check(clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, grid.data(), nullptr, 0, nullptr,
                                 nullptr));
    check(clEnqueueReadBuffer(queue, buffers.back(), CL_TRUE, 0, bytes, product.values.data(), 0,
                              nullptr, nullptr));
    for (cl_mem buffer : buffers) {
        clReleaseMemObject(buffer);
    }
    clReleaseKernel(kernel);
    clReleaseProgram(program);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    return product;
}
