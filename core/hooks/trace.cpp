#include "trace.h"

#include "system.h"

#include <atomic>

namespace shakedown::hooks {

namespace {

/// Text that is cut short rather than allocated, with a digest (FNV-1a) to compare it by.
class Line {
public:
    Line& operator<<(const char* text) {
        for (; *text != '\0'; ++text) {
            add(*text == '\n' || *text == '\r' ? ' ' : *text);
        }
        return *this;
    }

    Line& operator<<(std::uint64_t number) {
        if (number >= 10) {
            *this << number / 10;
        }
        add(static_cast<char>('0' + number % 10));
        return *this;
    }

    /// A lock could be held by another thread at a fork, so the previous line is one atomic word.
    void write() {
        static constinit std::atomic<std::uint64_t> previous{0};
        if (previous.load() == m_digest || previous.exchange(m_digest) == m_digest) {
            return;
        }
        m_text[m_size] = '\n';
        if (!appendToTrace({m_text, m_size + 1})) {
            previous = 0;
        }
    }

private:
    void add(char letter) {
        if (m_size + 1 < sizeof(m_text)) {
            m_text[m_size++] = letter;
            m_digest = (m_digest ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
        }
    }

    char m_text[1100]{};
    std::size_t m_size = 0;
    std::uint64_t m_digest = 0xcbf29ce484222325;
};

void record(const char* what, const char* device) {
    if (tracing()) {
        (Line() << what << " " << clockPosition() << " " << device).write();
    }
}

} // namespace

void recordOpened(const char* device) {
    record("opened", device);
}

void recordWork(const char* device) {
    record("work", device);
}

void recordBlind(const char* why, unsigned code) {
    if (!tracing()) {
        return;
    }
    Line line;
    line << "blind 0 " << why;
    if (code != 0) {
        line << " (error " << std::uint64_t{code} << ")";
    }
    line.write();
}

} // namespace shakedown::hooks
