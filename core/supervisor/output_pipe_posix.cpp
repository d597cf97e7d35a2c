#include "output_pipe_posix.h"

#include "request.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

namespace shakedown {
namespace {

template <typename Result>
Result checked(Result result) {
    if (result < 0) {
        throw std::system_error(errno, std::generic_category());
    }
    return result;
}

/// Tells a GPU hook that bytes are on their way from the pipe to the file. Nobody else locks it.
class InTransit {
public:
    explicit InTransit(int file) : m_file(file) { set(F_WRLCK); }
    ~InTransit() { set(F_UNLCK); }
    InTransit(const InTransit&) = delete;
    InTransit& operator=(const InTransit&) = delete;

private:
    void set(short type) const {
        struct flock lock{};
        lock.l_type = type;
        fcntl(m_file, F_SETLK, &lock);
    }

    int m_file;
};

} // namespace

OutputPipe::OutputPipe(const std::string& path, long long mostBytes)
    : m_file(checked(open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666))),
      m_room(mostBytes - lseek(m_file, 0, SEEK_END)) {
    std::array<int, 2> ends{};
    checked(pipe(ends.data()));
    for (const int end : ends) {
        checked(fcntl(end, F_SETFD, FD_CLOEXEC));
    }
    m_readEnd = ends[0];
    m_writeEnd = ends[1];
    checked(fcntl(m_readEnd, F_SETFL, O_NONBLOCK));
}

void OutputPipe::closeWriteEnd() const {
    close(m_writeEnd);
}

void OutputPipe::drain() {
    // As much as the largest pipe holds, and no more: a writer may never pause.
    constexpr int mostReads = 16;
    std::array<char, 65536> buffer{};
    const InTransit moving(m_file);
    for (int reads = 0; reads < mostReads && m_readEnd >= 0; ++reads) {
        const ssize_t count = read(m_readEnd, buffer.data(), buffer.size());
        if (count < 0) {
            return;
        }
        if (count == 0) {
            m_readEnd = -1;
        }
        const long long kept = std::clamp<long long>(m_room, 0, count);
        for (ssize_t done = 0; done < kept;) {
            done += checked(write(m_file, &buffer.at(done), kept - done));
        }
        m_room -= kept;
        if (kept < count) {
            throw Flood();
        }
    }
}

} // namespace shakedown
