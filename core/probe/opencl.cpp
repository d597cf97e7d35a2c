// OpenCL through the ICD loader. Devices are numbered across all platforms, in the loader's order.
#include "compute_api.h"
#include "kernels.h"
#include "library.h"

#include <CL/cl.h>
#include <CL/cl_ext.h>

#include <array>
#include <stdexcept>

// The loader's function of that name, with the type that Khronos declares for it.
#define LOADED(name) m_loader.function<decltype(name)>(#name)

namespace shakedown::probe {
namespace {

void check(cl_int result, const std::string& doing) {
    if (result != CL_SUCCESS) {
        throw std::runtime_error(doing + " failed with OpenCL error " + std::to_string(result));
    }
}

class OpenCl final : public ComputeApi {
public:
    OpenCl() {
        std::array<cl_platform_id, 64> platforms{};
        cl_uint count = 0;
        const cl_int result = LOADED(clGetPlatformIDs)(64, platforms.data(), &count);
        if (result == CL_PLATFORM_NOT_FOUND_KHR) {
            throw std::runtime_error("The OpenCL loader finds no registered driver");
        }
        check(result, "Listing platforms");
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
            const auto platform = property<cl_platform_id>(device, CL_DEVICE_PLATFORM);
            Text vendor{};
            check(LOADED(clGetPlatformInfo)(platform, CL_PLATFORM_NAME, vendor.size(),
                                            vendor.data(), nullptr),
                  "Describing a platform");
            const auto type = property<cl_device_type>(device, CL_DEVICE_TYPE);
            found.push_back({.name = property<Text>(device, CL_DEVICE_NAME).data(),
                             .driver = std::string(vendor.data()) + " " +
                                       property<Text>(device, CL_DRIVER_VERSION).data(),
                             .software = (type & CL_DEVICE_TYPE_CPU) != 0});
        }
        return found;
    }

    void open(std::size_t index) override {
        m_device = m_devices.at(index);
        cl_int result = CL_SUCCESS;
        m_context = LOADED(clCreateContext)(nullptr, 1, &m_device, nullptr, nullptr, &result);
        check(result, "Creating a context");
        m_queue = LOADED(clCreateCommandQueue)(m_context, m_device, 0, &result);
        check(result, "Creating a queue");
    }

    void saxpy(float a, const Floats& x, Floats& y) override {
        cl_kernel kernel = compile(saxpyOpenCl, "saxpy");
        cl_mem deviceY = upload(y);
        setArgument(kernel, 0, a);
        setArgument(kernel, 1, upload(x));
        setArgument(kernel, 2, deviceY);
        const std::size_t count = x.size();
        check(LOADED(clEnqueueNDRangeKernel)(m_queue, kernel, 1, nullptr, &count, nullptr, 0,
                                             nullptr, nullptr),
              "Launching the kernel");
        check(LOADED(clEnqueueReadBuffer)(m_queue, deviceY, CL_TRUE, 0, count * sizeof(float),
                                          y.data(), 0, nullptr, nullptr),
              "Copying from the device");
    }

private:
    using Text = std::array<char, 1024>;

    template <typename Value>
    Value property(cl_device_id device, cl_device_info name) const {
        Value value{};
        check(LOADED(clGetDeviceInfo)(device, name, sizeof(Value), &value, nullptr),
              "Describing a device");
        return value;
    }

    template <typename Value>
    void setArgument(cl_kernel kernel, cl_uint index, Value value) const {
        check(LOADED(clSetKernelArg)(kernel, index, sizeof(Value), &value), "Setting an argument");
    }

    cl_kernel compile(const char* source, const char* name) const {
        cl_int result = CL_SUCCESS;
        cl_program program =
            LOADED(clCreateProgramWithSource)(m_context, 1, &source, nullptr, &result);
        check(result, "Loading the kernel");
        check(LOADED(clBuildProgram)(program, 1, &m_device, "", nullptr, nullptr),
              "Compiling the kernel");
        cl_kernel kernel = LOADED(clCreateKernel)(program, name, &result);
        check(result, "Creating the kernel");
        return kernel;
    }

    [[nodiscard]] cl_mem upload(Floats values) const {
        cl_int result = CL_SUCCESS;
        cl_mem buffer =
            LOADED(clCreateBuffer)(m_context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                   values.size() * sizeof(float), values.data(), &result);
        check(result, "Copying to the device");
        return buffer;
    }

    Library m_loader{{"libOpenCL.so.1", "OpenCL.dll"}, "No OpenCL loader is installed"};
    std::vector<cl_device_id> m_devices;
    cl_device_id m_device = nullptr;
    cl_context m_context = nullptr;
    cl_command_queue m_queue = nullptr;
};

} // namespace

std::unique_ptr<ComputeApi> loadOpenCl() {
    return std::make_unique<OpenCl>();
}

} // namespace shakedown::probe
