#include "results/note_list.h"

#include "widgets/notice.h"

namespace shakedown {
namespace {

constexpr int mostLines = 9;

} // namespace

NoteList::NoteList(const RunState& state) : m_notices(column({}, {}, 4)) {
    setAccessibleName(tr("Notes"));
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::TabFocus);
    setWidgetResizable(true);
    QFrame* band = newFrame("band");
    band->setLayout(m_notices);
    setWidget(band);
    hide();
    connect(&state, &RunState::replaced, this, [this] {
        clearLayout(m_notices);
        fit();
    });
    connect(&state, &RunState::detailsChanged, this, [this, &state] {
        const std::vector<Note>& notes = state.run().notes;
        for (auto i = static_cast<std::size_t>(m_notices->count()); i < notes.size(); ++i) {
            add(notes[i]);
        }
    });
}

void NoteList::resizeEvent(QResizeEvent* event) {
    QScrollArea::resizeEvent(event);
    fit();
}

void NoteList::add(const Note& note) {
    auto* notice = new Notice(note.diagnosis.remedy.isEmpty() ? Tone::Plain : Tone::Warn);
    if (!note.diagnosis.defines.isEmpty()) {
        QPushButton* fix = newButton(tr("Turn on and run again"), "applyDefines");
        connect(fix, &QPushButton::clicked, this, [this, note] { emit definesWanted(note); });
        notice->addButton(fix);
    }
    for (const Fix& fix : note.fixes.mid(0, 2)) {
        QPushButton* apply = newButton(fix.title, "applyNoteFix");
        connect(apply, &QPushButton::clicked, this, [this, fix] { emit fixWanted(fix); });
        notice->addButton(apply);
    }
    if (QStringList{"requirement-unmet", "dependency-unused"}.contains(note.diagnosis.code)) {
        QPushButton* setUp = newButton(tr("Set up…"), "noteSetup");
        connect(setUp, &QPushButton::clicked, this, &NoteList::setupWanted);
        notice->addButton(setUp);
    }
    QPushButton* dismiss = newButton(tr("Hide"), "hideNote", "link");
    connect(dismiss, &QPushButton::clicked, this, [this, notice] {
        notice->hide();
        fit();
    });
    notice->addButton(dismiss);
    m_notices->addWidget(notice);
    notice->say(note.diagnosis);
    fit();
}

void NoteList::fit() {
    setVisible(!m_notices->isEmpty());
    const int frame = 2 * frameWidth();
    const int wanted = std::max(m_notices->heightForWidth(width() - frame), 0);
    setFixedHeight(
        std::min(wanted > 0 ? wanted + frame : 0, mostLines * fontMetrics().lineSpacing()));
}

} // namespace shakedown
