// The ELF format, by the System V ABI and GNU's symbol versioning.
#include "binary/readers.h"

#include <map>
#include <vector>

namespace shakedown::binary {
namespace {

enum class Tag : quint64 {
    End = 0,
    Needed = 1,
    Strings = 5,
    Soname = 14,
    Rpath = 15,
    Runpath = 29,
    SymbolVersions = 0x6FFFFFF0,
    Flags = 0x6FFFFFFB,
    VersionsDefined = 0x6FFFFFFC,
    VersionsNeeded = 0x6FFFFFFE,
};

class ElfReader {
public:
    ElfReader(QByteArrayView data, Image& image)
        : m_bytes(data, data.size() > 5 && data[5] == 2), m_image(image),
          m_wide(m_bytes.number(4, 1) == 2) {}

    void read() {
        const QHash<quint64, QString> processors{{3, "x86"},      {62, "x86"},     {40, "ARM"},
                                                 {183, "ARM"},    {20, "PowerPC"}, {21, "PowerPC"},
                                                 {243, "RISC-V"}, {22, "s390"}};
        const quint64 machine = m_bytes.u16(18);
        m_image.bits = m_wide ? 64 : 32;
        m_image.processor = processors.value(machine, "0x" + QString::number(machine, 16));
        readSegments();
        if (m_loaded.empty()) {
            throw Malformed("it has nothing to load, as an object file has not");
        }
        if (m_tags.contains(Tag::Strings)) {
            m_strings = offsetOf(valueOf(Tag::Strings));
            readNames();
            readVersions();
            readSymbols();
        }
        constexpr quint64 fixedProgram = 2;
        constexpr quint64 movableProgram = 0x8000000;
        constexpr quint64 noDefaultFolders = 0x800;
        m_image.skipsSystemFolders = (valueOf(Tag::Flags) & noDefaultFolders) != 0;
        m_image.isProgram = m_bytes.u16(16) == fixedProgram ||
                            (valueOf(Tag::Flags) & movableProgram) != 0 ||
                            (!m_image.interpreter.isEmpty() && m_image.soname.isEmpty());
    }

private:
    struct Segment {
        quint64 offset = 0;
        quint64 address = 0;
        quint64 size = 0;
    };

    [[nodiscard]] quint64 width() const { return m_wide ? 8 : 4; }
    quint64 word(quint64 at) { return m_bytes.number(at, width()); }
    QByteArray nameAt(quint64 index) { return m_bytes.text(m_strings + index); }

    [[nodiscard]] quint64 valueOf(Tag tag) const {
        const auto found = m_tags.find(tag);
        return found == m_tags.end() ? 0 : found->second;
    }

    quint64 offsetOf(quint64 address) {
        m_bytes.spend(m_loaded.size());
        for (const Segment& segment : m_loaded) {
            if (address >= segment.address && address - segment.address < segment.size) {
                return segment.offset + (address - segment.address);
            }
        }
        throw Malformed("an address lies in none of its segments");
    }

    void readSegments() {
        constexpr quint64 load = 1;
        constexpr quint64 dynamic = 2;
        constexpr quint64 interpreter = 3;
        quint64 at = word(24 + width());
        const quint64 step = m_bytes.u16(m_wide ? 54 : 42);
        for (quint64 left = m_bytes.u16(m_wide ? 56 : 44); left > 0; --left, at += step) {
            const Segment segment{word(at + width()), word(at + 2 * width()),
                                  word(at + 4 * width())};
            const quint64 type = segment.size > 0 ? m_bytes.u32(at) : 0;
            if (type == load) {
                if (segment.size > m_bytes.size() ||
                    segment.offset > m_bytes.size() - segment.size) {
                    throw Malformed("it is cut short");
                }
                m_loaded.push_back(segment);
            } else if (type == dynamic) {
                readTags(segment.offset);
            } else if (type == interpreter) {
                m_image.interpreter = m_bytes.text(segment.offset);
            }
        }
    }

    void readTags(quint64 at) {
        for (; Tag(word(at)) != Tag::End; at += 2 * width()) {
            m_tags.emplace(Tag(word(at)), word(at + width()));
        }
    }

    void readNames() {
        for (const auto& [tag, value] : m_tags) {
            if (tag == Tag::Needed) {
                m_image.imports << Import{nameAt(value)};
            } else if (tag == Tag::Soname) {
                m_image.soname = nameAt(value);
            } else if (tag == Tag::Runpath) {
                m_image.runpath = QString(nameAt(value)).split(':');
            } else if (tag == Tag::Rpath && !m_tags.contains(Tag::Runpath)) {
                m_image.rpath = QString(nameAt(value)).split(':');
            }
        }
    }

    /// Calls `visit` for each record of a list in which the field at `link` leads to the next.
    template <typename Visit>
    void follow(quint64 at, quint64 link, Visit visit) {
        for (quint64 step = 1; step != 0; at += step) {
            visit(at);
            step = m_bytes.u32(at + link);
        }
    }

    void readVersions() {
        constexpr quint64 weak = 2;
        if (const quint64 defined = valueOf(Tag::VersionsDefined); defined != 0) {
            follow(offsetOf(defined), 16, [this](quint64 at) {
                const QByteArray name = nameAt(m_bytes.u32(at + m_bytes.u32(at + 12)));
                m_image.versions << name;
                m_versions.insert(m_bytes.u16(at + 4), name);
            });
        }
        QHash<QString, QByteArrayList> needs;
        if (const quint64 needed = valueOf(Tag::VersionsNeeded); needed != 0) {
            follow(offsetOf(needed), 12, [&](quint64 file) {
                QByteArrayList& versions = needs[nameAt(m_bytes.u32(file + 4))];
                follow(file + m_bytes.u32(file + 8), 12, [&](quint64 at) {
                    const QByteArray name = nameAt(m_bytes.u32(at + 8));
                    m_versions.insert(m_bytes.u16(at + 6), name);
                    if ((m_bytes.u16(at + 4) & weak) == 0) {
                        versions << name;
                    }
                });
            });
        }
        for (Import& import : m_image.imports) {
            import.needs = needs.take(import.library);
        }
    }

    /// Only the section gives their number. The loader needs no sections, so they may be gone.
    void readSymbols() {
        constexpr quint64 dynamicSymbols = 11;
        quint64 at = word(24 + 2 * width());
        const quint64 step = m_bytes.u16(m_wide ? 58 : 46);
        for (quint64 left = m_bytes.u16(m_wide ? 60 : 48);
             left > 0 && at < m_bytes.size() && step <= m_bytes.size() - at; --left, at += step) {
            if (m_bytes.u32(at + 4) == dynamicSymbols) {
                readSymbolTable(word(at + 8 + 2 * width()), word(at + 8 + 3 * width()));
                return;
            }
        }
        m_image.listsSymbols = false;
    }

    void readSymbolTable(quint64 at, quint64 size) {
        constexpr quint64 local = 0;
        constexpr quint64 global = 1;
        const quint64 step = m_wide ? 24 : 16;
        const quint64 versions =
            m_tags.contains(Tag::SymbolVersions) ? offsetOf(valueOf(Tag::SymbolVersions)) : 0;
        for (quint64 index = 0; index < size / step; ++index, at += step) {
            // 0 and 1 stand for no version, and the top bit hides one from the linker.
            const quint64 number = versions == 0 ? 0 : m_bytes.u16(versions + 2 * index) & 0x7FFF;
            const QByteArray version = number < 2 ? QByteArray() : m_versions.value(number);
            m_bytes.spend(static_cast<quint64>(version.size()));
            const quint64 binding = m_bytes.number(at + (m_wide ? 4 : 12), 1) >> 4;
            const bool defined = m_bytes.u16(at + (m_wide ? 6 : 14)) != 0;
            if (defined && binding != local) {
                const QByteArray name = nameAt(m_bytes.u32(at));
                m_image.exports << name << name + '@' + version;
            } else if (!defined && binding == global) {
                m_image.undefined << nameAt(m_bytes.u32(at)) + (version.isEmpty() ? "" : "@") +
                                         version;
            }
        }
    }

    Bytes m_bytes;
    Image& m_image;
    bool m_wide;
    std::vector<Segment> m_loaded;
    std::multimap<Tag, quint64> m_tags; ///< Equal tags keep the file's order.
    quint64 m_strings = 0;
    QHash<quint64, QByteArray> m_versions; ///< By the number that symbols have.
};

} // namespace

void readElf(QByteArrayView data, Image& image) {
    ElfReader(data, image).read();
}

} // namespace shakedown::binary
