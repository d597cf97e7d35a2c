// OpenCL through the ICD loader. Devices are numbered across all platforms, in the loader's order.
#include "kernels.h"
#include "opencl_device.h"

#include <CL/cl_ext.h>

#include <algorithm>
#include <array>
#include <stdexcept>

// The loader's function of that name, with the type that Khronos declares for it.
#define LOADED(name) m_loader.function<decltype(name)>(#name)

namespace shakedown::probe {
namespace {

class OpenCl final : public ComputeApi {
public:
    OpenCl() {
        std::array<cl_platform_id, 64> platforms{};
        cl_uint count = 0;
        const cl_int result = LOADED(clGetPlatformIDs)(64, platforms.data(), &count);
        if (result == CL_PLATFORM_NOT_FOUND_KHR) {
            throw Unusable(Symptom::NoRegisteredDriver,
                           "The OpenCL loader finds no registered driver");
        }
        checkOpenCl(result, "Listing platforms");
        for (cl_platform_id platform : platforms) {
            std::array<cl_device_id, 64> ids{};
            // A driver whose hardware is absent reports an error here; others may still have some.
            if (platform != nullptr && LOADED(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 64,
                                                              ids.data(), &count) == CL_SUCCESS) {
                m_devices.insert(m_devices.end(), ids.begin(), ids.begin() + std::min(count, 64U));
            }
        }
    }

    std::vector<DeviceInfo> devices() override {
        std::vector<DeviceInfo> found;
        for (cl_device_id device : m_devices) {
            found.push_back(describeOpenClDevice(m_loader, device));
        }
        return found;
    }

    void open(std::size_t index) override {
        m_device = m_devices.at(index);
        cl_int result = CL_SUCCESS;
        m_context = LOADED(clCreateContext)(nullptr, 1, &m_device, nullptr, nullptr, &result);
        checkOpenCl(result, "Creating a context");
        m_queue = LOADED(clCreateCommandQueue)(m_context, m_device, 0, &result);
        checkOpenCl(result, "Creating a queue");
    }

    Buffer allocate(std::size_t bytes) override {
        cl_int result = CL_SUCCESS;
        m_buffers.push_back(
            LOADED(clCreateBuffer)(m_context, CL_MEM_READ_WRITE, bytes, nullptr, &result));
        checkOpenCl(result, "Allocating memory");
        const Buffer buffer{m_buffers.size() - 1};
        // Drivers put off the allocation, and so its failure, until the first use.
        upload(buffer, std::array<std::byte, 1>{});
        return buffer;
    }

    void upload(Buffer to, std::span<const std::byte> bytes) override {
        checkOpenCl(LOADED(clEnqueueWriteBuffer)(m_queue, memory(to), CL_TRUE, 0, bytes.size(),
                                                 bytes.data(), 0, nullptr, nullptr),
                    "Copying to the device");
        finish();
    }

    void download(Buffer from, std::span<std::byte> bytes) override {
        checkOpenCl(LOADED(clEnqueueReadBuffer)(m_queue, memory(from), CL_TRUE, 0, bytes.size(),
                                                bytes.data(), 0, nullptr, nullptr),
                    "Copying from the device");
    }

    void copy(Buffer to, Buffer from, std::size_t bytes, unsigned times) override {
        for (unsigned i = 0; i < times; ++i) {
            checkOpenCl(LOADED(clEnqueueCopyBuffer)(m_queue, memory(from), memory(to), 0, 0, bytes,
                                                    0, nullptr, nullptr),
                        "Copying on the device");
        }
        finish();
    }

    void run(const Launch& launch) override {
        if (m_kernels.empty()) {
            compile();
        }
        cl_kernel kernel = m_kernels.at(static_cast<std::size_t>(launch.kernel));
        setArgument(kernel, 0, memory(launch.a));
        setArgument(kernel, 1, memory(launch.b));
        setArgument(kernel, 2, memory(launch.out));
        setArgument(kernel, 3, launch.count);
        setArgument(kernel, 4, launch.scale);
        const std::size_t group = groupSize;
        const std::size_t threads = launch.groups * group;
        checkOpenCl(LOADED(clEnqueueNDRangeKernel)(m_queue, kernel, 1, nullptr, &threads, &group, 0,
                                                   nullptr, nullptr),
                    "Launching the kernel");
        finish();
    }

private:
    template <typename Value>
    void setArgument(cl_kernel kernel, cl_uint index, Value value) const {
        checkOpenCl(LOADED(clSetKernelArg)(kernel, index, sizeof(Value), &value),
                    "Setting an argument");
    }

    void compile() {
        cl_int result = CL_SUCCESS;
        const char* source = smokeOpenCl;
        cl_program program =
            LOADED(clCreateProgramWithSource)(m_context, 1, &source, nullptr, &result);
        checkOpenCl(result, "Loading the kernels");
        result = LOADED(clBuildProgram)(program, 1, &m_device, "", nullptr, nullptr);
        if (result != CL_SUCCESS) {
            std::string log(1 << 16, '\0');
            LOADED(clGetProgramBuildInfo)(program, m_device, CL_PROGRAM_BUILD_LOG, log.size() - 1,
                                          log.data(), nullptr);
            checkOpenCl(result, "Compiling the kernels (" + log.substr(0, log.find('\0')) + ")");
        }
        for (const char* name : kernelNames) {
            m_kernels.push_back(LOADED(clCreateKernel)(program, name, &result));
            checkOpenCl(result, "Creating a kernel");
        }
    }

    [[nodiscard]] cl_mem memory(Buffer buffer) const {
        return m_buffers.at(static_cast<std::size_t>(buffer));
    }

    void finish() const { checkOpenCl(LOADED(clFinish)(m_queue), "Waiting for the device"); }

    Library m_loader{{"libOpenCL.so.1", "OpenCL.dll"}, "No OpenCL loader is installed"};
    std::vector<cl_device_id> m_devices;
    cl_device_id m_device = nullptr;
    cl_context m_context = nullptr;
    cl_command_queue m_queue = nullptr;
    std::vector<cl_mem> m_buffers;
    std::vector<cl_kernel> m_kernels;
};

} // namespace

std::unique_ptr<ComputeApi> loadOpenCl() {
    return std::make_unique<OpenCl>();
}

} // namespace shakedown::probe
