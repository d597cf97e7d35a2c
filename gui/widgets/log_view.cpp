#include "widgets/log_view.h"

#include "model/log_line.h"
#include "model/text.h"
#include "process/files.h"
#include "theme.h"

#include <QFile>
#include <QMouseEvent>
#include <QRegularExpression>
#include <QScrollBar>
#include <QSyntaxHighlighter>

namespace shakedown {
namespace {

constexpr qint64 mostBytes = 512 << 10;
constexpr qsizetype longestLine = 4000;

QRegularExpressionMatchIterator locationsIn(const QString& line) {
    // An absolute path that starts a line may hold spaces.
    static const QRegularExpression location(
        R"((^(?:/|[A-Za-z]:[/\\])[^:]*?\.[A-Za-z]\w*|)"
        R"((?<![^\s"'(])(?:[A-Za-z]:)?[^\s:"'(]*[\w-]\.[A-Za-z]\w*))"
        R"((?::|\((?=[\d,]+\) ?:))(\d+))");
    return location.globalMatch(line);
}

QRegularExpressionMatch locationAt(const QTextCursor& cursor) {
    for (const QRegularExpressionMatch& match : locationsIn(cursor.block().text())) {
        if (cursor.positionInBlock() >= match.capturedStart() &&
            cursor.positionInBlock() < match.capturedEnd()) {
            return match;
        }
    }
    return {};
}

class Links : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& text) override {
        QTextCharFormat link;
        link.setFontUnderline(true);
        for (const QRegularExpressionMatch& match : locationsIn(text)) {
            setFormat(static_cast<int>(match.capturedStart()),
                      static_cast<int>(match.capturedLength()), link);
        }
    }
};

struct Chunk {
    QString text;
    qint64 end = 0;
};

Chunk readChunk(const QString& path, qint64 from, qint64 to, bool growing) {
    QFile file(path);
    if (!file.exists() && !growing) {
        return {tr("[This log is gone. Cleaning the disk removes logs, and keeps results.]"), from};
    }
    if (!file.open(QIODevice::ReadOnly)) {
        throwFileError(path, file.errorString());
    }
    const qint64 end = to == LogSpan::toEnd ? file.size() : to;
    const qint64 begin = std::max(from, end - mostBytes);
    file.seek(begin);
    QByteArray bytes = file.read(std::max<qint64>(0, end - begin));
    if (growing) {
        bytes.truncate(bytes.lastIndexOf('\n') + 1); // The rest may end inside a character.
    }
    QStringList lines = plainText(bytes).remove('\r').split('\n');
    for (QString& line : lines) {
        line = clipped(line, longestLine);
    }
    if (begin > from) {
        lines.prepend(tr("[%1 are left out here. The whole log is %2]")
                          .arg(QLocale().formattedDataSize(begin - from), path));
    }
    return {lines.join('\n'), begin + bytes.size()};
}

} // namespace

void styleAsCode(QPlainTextEdit* view, const QString& accessibleName) {
    view->setAccessibleName(accessibleName);
    view->setReadOnly(true);
    view->setUndoRedoEnabled(false);
    view->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    view->setFont(codeFont());
    view->setMinimumHeight(50);
}

LogView::LogView() {
    setObjectName("log");
    styleAsCode(this, tr("Output"));
    setMaximumBlockCount(50'000);
    new Links(document());
    m_timer.setInterval(300);
    m_timer.callOnTimeout([this] {
        if (isVisible() && !m_reading.isRunning()) {
            readMore();
        }
    });
}

void LogView::showLog(const QString& folder, const LogSpan& span, bool growing) {
    const QString path = span.file.isEmpty() ? QString() : folder + "/" + span.file;
    if (path != m_path || span != m_span) {
        clear();
        m_path = path;
        m_span = span;
        m_readTo = span.begin;
    }
    m_growing = growing;
    m_timer.stop();
    m_reading.cancel();
    setPlaceholderText(path.isEmpty() ? tr("There is no output.") : QString());
    if (!path.isEmpty()) {
        readMore();
        if (growing) {
            m_timer.start();
        }
    }
}

void LogView::readMore() {
    m_reading.start([path = m_path, from = m_readTo, to = m_span.end,
                     growing = m_growing](auto&&...) { return readChunk(path, from, to, growing); },
                    [this](const Chunk& chunk) {
                        m_readTo = chunk.end;
                        setPlaceholderText(tr("Nothing was printed."));
                        append(chunk.text);
                    },
                    [this](const Diagnosis& failure) { setPlaceholderText(failure.summary); });
}

void LogView::append(const QString& text) {
    QScrollBar* bar = verticalScrollBar();
    // A whole log is read from its end, where the failure is; an excerpt from its start.
    const bool stayAtEnd = bar->value() == bar->maximum() && m_span.end == LogSpan::toEnd;
    QTextCursor end(document());
    end.movePosition(QTextCursor::End);
    end.insertText(text);
    if (stayAtEnd) {
        bar->setValue(bar->maximum());
    }
}

void LogView::follow(const QTextCursor& cursor) {
    if (const QRegularExpressionMatch match = locationAt(cursor); match.hasMatch()) {
        emit locationChosen(match.captured(1), match.captured(2).toInt());
    }
}

void LogView::mouseMoveEvent(QMouseEvent* event) {
    QPlainTextEdit::mouseMoveEvent(event);
    const bool onLink = locationAt(cursorForPosition(event->pos())).hasMatch();
    viewport()->setCursor(onLink ? Qt::PointingHandCursor : Qt::IBeamCursor);
}

void LogView::mouseReleaseEvent(QMouseEvent* event) {
    QPlainTextEdit::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton && !textCursor().hasSelection()) {
        follow(cursorForPosition(event->pos()));
    }
}

void LogView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        follow(textCursor());
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
}

} // namespace shakedown
