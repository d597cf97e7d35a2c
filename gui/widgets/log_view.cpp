#include "widgets/log_view.h"

#include <QFileInfo>
#include <QScopedValueRollback>
#include <QShortcut>

namespace shakedown {
namespace {

constexpr int positionSteps = 1'000'000;
constexpr qint64 pastEveryEnd = std::numeric_limits<qint64>::max();

} // namespace

LogView::LogView() {
    m_searchRow = newSearchRow();
    m_position->setObjectName("logPosition");
    m_position->setAccessibleName(tr("Position in the log"));
    m_position->setRange(0, positionSteps);
    m_position->setPageStep(positionSteps / 50);
    setLayout(column({m_searchRow, row({m_text, m_position}, {}, 2)}, {}, 4));
    m_searchRow->hide();
    m_position->hide();
    connect(m_text, &LogText::locationChosen, this, &LogView::locationChosen);
    connect(m_text, &LogText::endWanted, this,
            [this](Direction which) { goTo(which == Direction::Forward ? pastEveryEnd : 0); });
    connect(m_text, &LogText::searchWanted, this, [this] {
        m_searchRow->show();
        m_search->setFocus();
        m_search->selectAll();
    });
    connect(m_text->verticalScrollBar(), &QScrollBar::valueChanged, this, &LogView::followScrolling,
            Qt::QueuedConnection);
    connect(m_position, &QScrollBar::valueChanged, this, [this](int step) {
        const LogPage& page = m_text->page();
        if (!m_placing) {
            goTo(page.logBegin + (page.logEnd - page.logBegin) * step / positionSteps);
        }
    });
    m_timer.setInterval(300);
    m_timer.callOnTimeout([this] {
        if (isVisible() && !m_reading.isRunning() &&
            QFileInfo(m_span.file).size() > m_text->page().logEnd) {
            takeGrowth();
        }
    });
}

QWidget* LogView::newSearchRow() {
    m_search->setObjectName("logSearch");
    m_search->setAccessibleName(tr("Find in the log"));
    m_search->setPlaceholderText(tr("Find in the whole log"));
    m_search->setMaxLength(500);
    m_status->setObjectName("logStatus");
    QPushButton* previous = newButton(tr("Previous"), "logPrevious", "link");
    QPushButton* next = newButton(tr("Next"), "logNext", "link");
    connect(m_search, &QLineEdit::textEdited, this, [this] { search(Direction::Forward, false); });
    connect(next, &QPushButton::clicked, this, [this] { search(Direction::Forward, true); });
    connect(previous, &QPushButton::clicked, this, [this] { search(Direction::Backward, true); });
    connect(m_search, &QLineEdit::returnPressed, next, &QPushButton::click);
    auto* back = new QShortcut(Qt::SHIFT | Qt::Key_Return, m_search);
    back->setContext(Qt::WidgetShortcut);
    connect(back, &QShortcut::activated, previous, &QPushButton::click);
    return holding(row({m_search, m_status, previous, next}, {}, 6));
}

void LogView::showLog(const QString& folder, const LogSpan& span, bool growing) {
    const LogSpan wanted{span.file.isEmpty() ? QString() : folder + "/" + span.file, span.begin,
                         span.end};
    const bool same = std::exchange(m_span, wanted) == wanted && !m_text->page().rows.isEmpty();
    m_growing = growing;
    growing && !wanted.file.isEmpty() ? m_timer.start() : m_timer.stop();
    if (same) {
        takeGrowth();
        return;
    }
    m_reading.cancel();
    m_searching.cancel();
    m_status->clear();
    m_position->hide();
    m_text->setPage({});
    m_text->setPlaceholderText(wanted.file.isEmpty() ? tr("There is no output.") : QString());
    if (!wanted.file.isEmpty()) {
        // A whole log is read from its end, where the failure is; an excerpt from its start.
        goTo(span.end == LogSpan::toEnd ? pastEveryEnd : 0);
    }
}

void LogView::load(qint64 offset, const std::function<void()>& then) {
    m_reading.start(
        [span = m_span, offset](auto&&...) { return readLogPage(span, offset); },
        [this, then](const LogPage& page) {
            const bool whole = page.startsLog && page.endsLog;
            m_text->setVerticalScrollBarPolicy(whole ? Qt::ScrollBarAsNeeded
                                                     : Qt::ScrollBarAlwaysOff);
            m_position->setVisible(!whole);
            m_searchRow->setVisible(!whole || !m_search->text().isEmpty() || m_search->hasFocus());
            m_text->setPlaceholderText(tr("Nothing was printed."));
            m_text->setPage(page);
            then();
            QMetaObject::invokeMethod(this, &LogView::followScrolling, Qt::QueuedConnection);
        },
        [this](const Diagnosis& failure) {
            const QString gone =
                tr("[This log is gone. Cleaning the disk removes logs, and keeps results.]");
            if (!m_growing) { // Or it may be yet to come.
                m_text->setPage(
                    {.rows = {{.text = QFileInfo::exists(m_span.file) ? failure.summary : gone}}});
            }
        });
}

void LogView::goTo(qint64 offset) {
    load(offset, [this, offset] {
        if (m_text->hasFocus()) { // Or the next key would go back to where the caret was.
            m_text->select({offset}, 0);
        }
        m_text->scrollTo(offset);
    });
}

void LogView::takeGrowth() {
    if (m_span.end != LogSpan::toEnd) {
        return;
    }
    const bool follows = m_text->showsEndOfLog();
    load(follows ? pastEveryEnd : m_text->top(), [this, follows] {
        if (follows) {
            m_text->scrollTo(pastEveryEnd);
        }
    });
}

void LogView::followScrolling() {
    const LogPage& page = m_text->page();
    if (m_reading.isRunning() || m_position->isSliderDown() || page.logEnd == page.logBegin) {
        return;
    }
    const QScopedValueRollback placing(m_placing, true);
    m_position->setValue(m_text->showsEndOfLog()
                             ? positionSteps
                             : static_cast<int>((m_text->top() - page.logBegin) * positionSteps /
                                                (page.logEnd - page.logBegin)));
    // Each offset is tried once, as the page around it may be the one that is shown.
    if (m_text->isNearEdge() && std::exchange(m_centredOn, m_text->top()) != m_text->top()) {
        load(m_text->top(), [] {});
    }
}

void LogView::search(Direction direction, bool pastSelection) {
    const QString text = m_search->text();
    const std::optional<LogPlace> selected = m_text->selectionStart();
    LogPlace from = selected.value_or(LogPlace{m_text->top()});
    from.column += selected && pastSelection && direction == Direction::Forward ? 1 : 0;
    m_status->setText(text.isEmpty() ? QString() : tr("Searching…"));
    m_searching.start(
        [span = m_span, text, from, direction](const std::stop_token& stop, auto&&) {
            return findInLog(span, text, from, direction, stop);
        },
        [this, text](const std::optional<LogPlace>& found) {
            m_status->setText(found || text.isEmpty() ? QString() : tr("Not found"));
            if (found) {
                load(found->row, [this, found, text] { m_text->select(*found, text.size()); });
            }
        },
        [this](const Diagnosis&) { m_status->setText(tr("The log cannot be read")); });
}

} // namespace shakedown
