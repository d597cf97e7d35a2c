// The PE format, by Microsoft's "PE Format" specification.
#include "binary/readers.h"

#include <vector>

namespace shakedown::binary {
namespace {

class PeReader {
public:
    PeReader(QByteArrayView data, Image& image) : m_bytes(data), m_image(image) {}

    void read() {
        constexpr quint64 exportTable = 0;
        constexpr quint64 importTable = 1;
        constexpr quint64 delayTable = 13;
        readHeaders();
        readImports(directory(importTable));
        readDelayedImports(directory(delayTable));
        readExports(directory(exportTable));
    }

private:
    struct Section {
        quint64 address = 0;
        quint64 size = 0;
        quint64 offset = 0;
    };

    void readHeaders() {
        constexpr quint64 isLibrary = 0x2000;
        const quint64 header = m_bytes.u32(0x3C);
        if (m_bytes.range(header, 4) != QByteArrayView("PE\0\0", 4)) {
            throw Malformed("it has no PE header");
        }
        const quint64 machine = m_bytes.u16(header + 4);
        const QHash<quint64, QString> processors{
            {0x14C, "x86"}, {0x8664, "x86"}, {0x1C4, "ARM"}, {0xAA64, "ARM"}};
        const quint64 optional = header + 24;
        m_image.processor = processors.value(machine, "0x" + QString::number(machine, 16));
        m_image.isProgram = (m_bytes.u16(header + 22) & isLibrary) == 0;
        m_image.bits = m_bytes.u16(optional) == 0x20B ? 64 : 32;
        m_image.fromWine = m_bytes.range(0x40, 5) == QByteArrayView("Wine ");
        m_base = m_image.bits == 64 ? m_bytes.number(optional + 24, 8) : m_bytes.u32(optional + 28);
        m_directories = optional + (m_image.bits == 64 ? 112 : 96);

        m_sections.push_back({.size = m_bytes.u32(optional + 60)}); // The headers are mapped too.
        quint64 at = optional + m_bytes.u16(header + 20);
        for (quint64 left = m_bytes.u16(header + 6); left > 0; --left, at += 40) {
            const Section section{m_bytes.u32(at + 12), m_bytes.u32(at + 16), m_bytes.u32(at + 20)};
            if (section.size > 0 && section.offset + section.size > m_bytes.size()) {
                throw Malformed("it is cut short");
            }
            m_sections.push_back(section);
        }
    }

    Section directory(quint64 index) {
        if (index >= m_bytes.u32(m_directories - 4)) {
            return {};
        }
        return {m_bytes.u32(m_directories + 8 * index), m_bytes.u32(m_directories + 8 * index + 4)};
    }

    quint64 offsetOf(quint64 address) {
        m_bytes.spend(m_sections.size() / 8);
        for (const Section& section : m_sections) {
            if (address >= section.address && address - section.address < section.size) {
                return section.offset + (address - section.address);
            }
        }
        throw Malformed("an address lies in none of its sections");
    }

    QByteArray textAt(quint64 address) { return m_bytes.text(offsetOf(address)); }

    /// Visual C++ 6 wrote the delay table with `base` added to each address.
    void addImport(quint64 name, quint64 names, bool delayed, quint64 base = 0) {
        const auto width = static_cast<quint64>(m_image.bits / 8);
        Import import{.library = QString::fromLatin1(textAt(name - base)), .delayed = delayed};
        for (quint64 at = offsetOf(names - base);; at += width) {
            const quint64 entry = m_bytes.number(at, width);
            if (entry == 0) {
                break;
            }
            const bool byOrdinal = entry >> (m_image.bits - 1) != 0;
            import.needs << (byOrdinal ? '#' + QByteArray::number(entry & 0xFFFF)
                                       : textAt(entry - base + 2));
        }
        m_image.imports << import;
    }

    void readImports(const Section& table) {
        if (table.address == 0) {
            return;
        }
        for (quint64 at = offsetOf(table.address);
             m_bytes.u32(at + 12) != 0 && m_bytes.u32(at + 16) != 0; at += 20) {
            const quint64 lookup = m_bytes.u32(at);
            addImport(m_bytes.u32(at + 12), lookup != 0 ? lookup : m_bytes.u32(at + 16), false);
        }
    }

    void readDelayedImports(const Section& table) {
        if (table.address == 0) {
            return;
        }
        for (quint64 at = offsetOf(table.address); m_bytes.u32(at + 4) != 0; at += 32) {
            const bool relative = (m_bytes.u32(at) & 1) != 0;
            addImport(m_bytes.u32(at + 4), m_bytes.u32(at + 16), true, relative ? 0 : m_base);
        }
    }

    void readExports(const Section& table) {
        if (table.address == 0) {
            return;
        }
        const quint64 at = offsetOf(table.address);
        const quint64 count = m_bytes.u32(at + 20);
        const auto add = [&](const QByteArray& name, quint64 index) {
            const quint64 address = m_bytes.u32(offsetOf(m_bytes.u32(at + 28)) + 4 * index);
            if (address == 0) {
                return;
            }
            m_image.exports << name;
            if (address >= table.address && address - table.address < table.size) {
                m_image.forwards.insert(name, textAt(address));
            }
        };
        for (quint64 index = 0; index < count; ++index) {
            add('#' + QByteArray::number(m_bytes.u32(at + 16) + index), index);
        }
        for (quint64 name = 0, names = m_bytes.u32(at + 24); name < names; ++name) {
            add(textAt(m_bytes.u32(offsetOf(m_bytes.u32(at + 32)) + 4 * name)),
                m_bytes.u16(offsetOf(m_bytes.u32(at + 36)) + 2 * name));
        }
    }

    Bytes m_bytes;
    Image& m_image;
    quint64 m_base = 0;
    quint64 m_directories = 0;
    std::vector<Section> m_sections;
};

} // namespace

void readPe(QByteArrayView data, Image& image) {
    PeReader(data, image).read();
}

} // namespace shakedown::binary
