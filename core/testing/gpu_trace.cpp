#include "testing/gpu_trace.h"

#include "model/environment.h"
#include "model/text.h"

namespace shakedown {

void GpuTrace::Sighting::add(const Sighting& other) {
    use = std::max(use, other.use);
    otherDevice = other.otherDevice.isEmpty() ? otherDevice : other.otherDevice;
}

GpuTrace::GpuTrace(const GpuWatch& watch, Command& command, const QString& path,
                   const QString& report)
    : m_device(watch.device), m_byCase(!report.isEmpty()) {
    const Variables hook = watch.hook ? watch.hook(command.environment) : Variables();
    m_blind = hook.isEmpty();
    if (!m_blind) {
        command.environment = overlaidEnvironment(
            command.environment,
            overlaid(hook, {{"SHAKEDOWN_GPU_TRACE", path}, {"SHAKEDOWN_GPU_CLOCK", report}}));
        m_reader.emplace(path, std::bind_front(&GpuTrace::take, this));
    }
}

void GpuTrace::catchUp() {
    if (m_reader) {
        m_reader->readNewLines();
    }
}

void GpuTrace::take(const LogLine& line) {
    const QString kind = line.text.section(' ', 0, 0);
    const QString device = line.text.section(' ', 2).simplified();
    Sighting seen{.position = line.text.section(' ', 1, 1).toLongLong()};
    if (kind == "blind") {
        m_blind = true;
    } else if (kind == "overlap") {
        m_byCase = false;
    } else if (!device.isEmpty() && device != m_device) {
        seen.otherDevice = kind == "work" ? device : QString();
    } else if (kind == "work" || kind == "opened") {
        seen.use = kind == "work" ? GpuUse::WorkSubmitted : GpuUse::OpenedOnly;
    }
    m_all.add(seen);
    m_unclaimed.push_back(seen);
}

void GpuTrace::describe(TestResult& result, const Sighting& seen) const {
    result.gpu = m_blind ? std::max(seen.use, GpuUse::Unknown) : seen.use;
    if (seen.use != GpuUse::WorkSubmitted && !seen.otherDevice.isEmpty()) {
        result.caveat = (result.caveat + '\n' +
                         tr("Its work went to %1, not to the chosen device.").arg(seen.otherDevice))
                            .trimmed();
    }
}

void GpuTrace::describeCase(TestResult& result, qint64 end) {
    catchUp();
    if (!m_byCase) {
        describeProgram(result);
        result.gpuOfProgram = m_all.use != GpuUse::NotObserved;
        return;
    }
    Sighting seen;
    const auto later = std::ranges::partition(
        m_unclaimed, [end](const Sighting& one) { return one.position < end; });
    std::for_each(m_unclaimed.begin(), later.begin(), std::bind_front(&Sighting::add, &seen));
    m_unclaimed.erase(m_unclaimed.begin(), later.begin());
    describe(result, seen);
}

void GpuTrace::describeProgram(TestResult& result) {
    catchUp();
    m_unclaimed.clear();
    describe(result, m_all);
}

} // namespace shakedown
