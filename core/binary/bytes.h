// Checked access to a file that may be cut short or made up. Private to this folder.
#pragma once

#include <QByteArray>

#include <stdexcept>

namespace shakedown::binary {

class Malformed : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Every read is paid from a budget that grows with the file, so that tables which overlap or
/// point at each other cannot cost more time or memory than the file's size allows.
class Bytes {
public:
    explicit Bytes(QByteArrayView data, bool bigEndian = false)
        : m_data(data), m_bigEndian(bigEndian), m_budget(8 * size() + (1 << 20)) {}

    [[nodiscard]] quint64 size() const { return static_cast<quint64>(m_data.size()); }

    quint64 number(quint64 at, quint64 width) {
        const QByteArrayView bytes = range(at, width);
        quint64 value = 0;
        for (quint64 i = 0; i < width; ++i) {
            const auto place = static_cast<qsizetype>(m_bigEndian ? i : width - 1 - i);
            value = value << 8 | static_cast<quint8>(bytes[place]);
        }
        return value;
    }

    quint64 u16(quint64 at) { return number(at, 2); }
    quint64 u32(quint64 at) { return number(at, 4); }

    /// Up to the next zero byte.
    QByteArray text(quint64 at) {
        const QByteArrayView rest = m_data.sliced(range(at, 1).data() - m_data.data());
        const qsizetype length = rest.indexOf('\0');
        if (length < 0) {
            throw Malformed("a name has no end");
        }
        return range(at, static_cast<quint64>(length)).toByteArray();
    }

    QByteArrayView range(quint64 at, quint64 length) {
        if (at > size() || length > size() - at) {
            throw Malformed("it points past its own end");
        }
        spend(length);
        return m_data.sliced(static_cast<qsizetype>(at), static_cast<qsizetype>(length));
    }

    void spend(quint64 amount) {
        if (amount > m_budget) {
            throw Malformed("its tables are larger than the file");
        }
        m_budget -= amount;
    }

private:
    QByteArrayView m_data;
    bool m_bigEndian;
    quint64 m_budget;
};

} // namespace shakedown::binary
