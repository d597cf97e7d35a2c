#include "fuzz/mutation.h"

#include <QRandomGenerator>
#include <QRegularExpression>
#include <QStringEncoder>

namespace shakedown::fuzz {
namespace {

constexpr qsizetype largestInput = 64 << 10;

/// Each draw is a statement of its own, as compilers differ in the order of arguments.
class Mutation {
public:
    Mutation(const QByteArrayList& samples, quint32 seed)
        : m_samples(samples), m_random(seed), m_bytes(oneOf(samples)) {}

    QByteArray result() && {
        const bool binary = m_bytes.contains('\0');
        for (qsizetype left = 1 + below(1 + below(6)); left > 0; --left) {
            const auto change = binary ? oneOf(binaryChanges()) : oneOf(textChanges());
            (this->*change)();
            m_bytes.truncate(largestInput);
        }
        if (!binary && below(20) == 0) {
            saveDifferently();
        }
        return std::move(m_bytes);
    }

private:
    using Change = void (Mutation::*)();

    struct Range {
        qsizetype at = 0;
        qsizetype size = 0;
    };

    static QList<Change> binaryChanges() {
        return {&Mutation::changeByte,  &Mutation::changeField,  &Mutation::changeField,
                &Mutation::changeField, &Mutation::changeNumber, &Mutation::dropPart};
    }

    static QList<Change> textChanges() {
        return {&Mutation::changeByte,  &Mutation::changeNumber, &Mutation::changeNumber,
                &Mutation::changeValue, &Mutation::changeValue,  &Mutation::addMark,
                &Mutation::dropPart,    &Mutation::dropPart,     &Mutation::repeatPart,
                &Mutation::borrowPart,  &Mutation::borrowPart};
    }

    qsizetype below(qsizetype limit) { return limit > 0 ? m_random.generate() % limit : 0; }

    template <typename Item>
    Item oneOf(const QList<Item>& items) {
        return items.at(below(items.size()));
    }

    Range matchIn(const QByteArray& bytes, const QRegularExpression& pattern) {
        QList<Range> found;
        for (const auto& match : pattern.globalMatch(QString::fromLatin1(bytes))) {
            found << Range{match.capturedStart(), match.capturedLength()};
        }
        return found.isEmpty() ? Range() : oneOf(found);
    }

    /// A word, a line, a few bytes, or the rest.
    Range partOf(const QByteArray& bytes, qsizetype kind) {
        static const QRegularExpression word(R"(\w+|[^\w\s])");
        static const QRegularExpression line(R"(.*\n)");
        if (kind < 6) {
            return matchIn(bytes, kind < 3 ? word : line);
        }
        const qsizetype at = below(bytes.size());
        return {at, kind == 8 ? bytes.size() - at : std::min(1 + below(16), bytes.size() - at)};
    }

    void replace(Range range, const QByteArray& with) {
        m_bytes.replace(range.at, range.size, with);
    }

    void changeByte() {
        const qsizetype at = below(m_bytes.size());
        replace({at, 1}, QByteArray(1, static_cast<char>(below(256))));
    }

    /// Sizes and offsets are rarely 0, and stand among many bytes that are.
    void changeField() {
        static const QRegularExpression used(R"([^\x00]{1,4})");
        const qsizetype width = qsizetype{1} << below(4);
        const qsizetype at = matchIn(m_bytes, used).at / width * width;
        const quint64 top = quint64{1} << (8 * width - 1);
        const auto inside = static_cast<quint64>(below(m_bytes.size()));
        const quint64 value = oneOf<quint64>({0, 1, top, top - 1, ~quint64{0}, inside, 0 - inside});
        for (qsizetype i = 0; i < width && at + i < m_bytes.size(); ++i) {
            m_bytes[at + i] = static_cast<char>(value >> (8 * i));
        }
    }

    void changeNumber() {
        static const QRegularExpression number(R"(-?\d+(\.\d+)?)");
        static const QByteArrayList edges =
            QByteArray("0 1 -1 2 0.5 65536 2147483647 2147483648 -2147483648 4294967296 1e308 "
                       "-1e308 1e-320 1e999 nan inf 9223372036854775807 -9223372036854775808 "
                       "18446744073709551615 99999999999999999999999")
                .split(' ');
        const Range range = matchIn(m_bytes, number);
        replace(range, oneOf(edges));
    }

    /// Keeps JSON, YAML and XML well formed more often than not, and gives a value another type.
    void changeValue() {
        static const QRegularExpression value(
            R"re("[^"\n]*"|\[[^\[\]]*\]|\{[^{}]*\}|(?<=: |- )[^"\[{\n,]+|(?<=>)[^<]+)re");
        static const QByteArrayList others =
            QByteArray(R"(null true 7 -1 1e308 "" "x" "(" "%1" [] [[]] [null] [1,"x"] {} {"":{}})")
                .split(' ');
        const Range range = matchIn(m_bytes, value);
        const Range other = matchIn(m_bytes, value);
        replace(range, below(3) == 0 ? m_bytes.mid(other.at, other.size) : oneOf(others));
    }

    void addMark() {
        static const QByteArrayList marks =
            QByteArray(
                "\" ' ` \\ ( ) [ ] { } < > << & | ; : , . * ? ! # % ^ @ = - / $ $( ${ ${{ }} "
                "\n \r \t \x1b[ \xff \xc3 \xef\xbb\xbf \xf0\x9f\x98\x80 \xc4\xb0 \xd9\xa3")
                .split(' ');
        const qsizetype at = partOf(m_bytes, below(9)).at;
        const QByteArray mark = oneOf(marks);
        replace({at, 0}, mark.repeated(below(16) == 0 ? 3000 : 1));
    }

    void dropPart() { replace(partOf(m_bytes, below(9)), {}); }

    void repeatPart() {
        const Range range = partOf(m_bytes, below(8));
        const qsizetype times = below(16) == 0 ? 300 : 2 + below(3);
        replace(range, m_bytes.mid(range.at, range.size).repeated(times));
    }

    void borrowPart() {
        const QByteArray other = oneOf(m_samples);
        const qsizetype kind = below(9);
        const Range from = partOf(other, kind);
        const Range to = partOf(m_bytes, kind);
        replace({to.at, below(2) * to.size}, other.mid(from.at, from.size));
    }

    /// As Windows' editors and shells do.
    void saveDifferently() {
        m_bytes.replace("\n", "\r\n");
        if (below(2) == 0) {
            QStringEncoder wide(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
            m_bytes = wide(QString::fromUtf8(m_bytes));
            m_bytes.chop(below(2));
        }
    }

    const QByteArrayList& m_samples;
    QRandomGenerator m_random;
    QByteArray m_bytes;
};

} // namespace

QByteArray mutated(const QByteArrayList& samples, quint32 seed) {
    return Mutation(samples, seed).result();
}

} // namespace shakedown::fuzz
