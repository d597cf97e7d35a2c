#include "causes/toned_lines.h"

#include "formats/value_diff.h"
#include "model/text.h"
#include "reports/cause_text.h"

namespace shakedown {

QList<TonedLine> linesOfLibraries(const QList<LibraryLine>& libraries,
                                  const QStringList& searched) {
    QList<TonedLine> lines;
    for (const QString& text : libraryLines(libraries)) {
        const LibraryLine& library = libraries[lines.size()];
        const Tone wrong = library.delayed ? Tone::Warn : Tone::Bad;
        lines << TonedLine{text, library.state == LibraryState::Found ? Tone::Plain : wrong};
    }
    if (!searched.isEmpty()) {
        lines << TonedLine() << TonedLine{tr("Searched, in this order:"), Tone::Muted};
    }
    for (const QString& folder : searched) {
        lines << TonedLine{"  " + folder, Tone::Muted};
    }
    return lines;
}

QList<TonedLine> linesOfDifference(const Failure& failure) {
    QList<TonedLine> lines{{tr("- expected, + actual"), Tone::Muted}};
    for (const DiffLine& line : diffOfValues(failure.expected, failure.actual)) {
        constexpr std::array signs{"  ", "- ", "+ "};
        constexpr std::array tones{Tone::Plain, Tone::Good, Tone::Bad};
        const auto side = static_cast<std::size_t>(line.side);
        lines << TonedLine{signs.at(side) + line.text, tones.at(side), line.changeBegin + 2,
                           line.changeEnd + 2};
    }
    return lines;
}

QList<TonedLine> linesOfPatch(const QString& patch) {
    const QList<std::pair<QString, Tone>> tones{{"commit ", Tone::Accent}, {"diff ", Tone::Muted},
                                                {"index ", Tone::Muted},   {"@@", Tone::Muted},
                                                {"+", Tone::Good},         {"-", Tone::Bad}};
    QList<TonedLine> lines;
    for (const QString& text : QString(patch).remove('\r').split('\n')) {
        const auto kind = std::ranges::find_if(
            tones, [&text](const auto& one) { return text.startsWith(one.first); });
        lines << TonedLine{clipped(text, 500), kind == tones.end() ? Tone::Plain : kind->second};
    }
    return lines;
}

} // namespace shakedown
