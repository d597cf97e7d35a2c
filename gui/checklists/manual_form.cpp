#include "checklists/manual_form.h"

#include "jobs/project.h"
#include "preferences.h"
#include "process/files.h"
#include "store/rounds.h"
#include "widgets/drops.h"
#include "widgets/questions.h"

#include <QBuffer>
#include <QClipboard>
#include <QDesktopServices>
#include <QGuiApplication>
#include <QMimeData>

namespace shakedown {
namespace {

constexpr QSize thumbnailSize(96, 60);

/// Takes a pasted or dropped picture as a screenshot.
class NotesEdit : public QPlainTextEdit {
public:
    std::function<void(const QImage&)> onPicture;

protected:
    [[nodiscard]] bool canInsertFromMimeData(const QMimeData* source) const override {
        return source->hasImage() || QPlainTextEdit::canInsertFromMimeData(source);
    }

    void insertFromMimeData(const QMimeData* source) override {
        const QImage image = source->hasImage() ? source->imageData().value<QImage>()
                                                : QImage(localFilesIn(*source).value(0));
        image.isNull() ? QPlainTextEdit::insertFromMimeData(source) : onPicture(image);
    }
};

class PersonField : public QLineEdit {
protected:
    void showEvent(QShowEvent* event) override {
        setText(preferences::person());
        QLineEdit::showEvent(event);
    }
};

} // namespace

QLineEdit* newPersonField(const char* name) {
    auto* field = new PersonField;
    field->setObjectName(name);
    field->setAccessibleName(ManualForm::tr("Your name"));
    field->setPlaceholderText(ManualForm::tr("Your name"));
    QObject::connect(field, &QLineEdit::textEdited, field, preferences::setPerson);
    return field;
}

ManualForm::ManualForm(RoundState& state) : m_state(state) {
    auto* notes = new NotesEdit;
    notes->onPicture = std::bind_front(&ManualForm::addPicture, this);
    m_notes = notes;
    m_instructions->setObjectName("instructions");
    m_notes->setObjectName("notes");
    m_notes->setAccessibleName(tr("Notes"));
    m_notes->setPlaceholderText(tr("Notes. Paste screenshots here."));
    m_notes->setTabChangesFocus(true);
    m_notes->setFixedHeight(76);
    m_thumbnails->setObjectName("screenshots");
    m_thumbnails->setAccessibleName(tr("Screenshots"));
    m_thumbnails->setViewMode(QListView::IconMode);
    m_thumbnails->setMovement(QListView::Static);
    m_thumbnails->setWrapping(false);
    m_thumbnails->setIconSize(thumbnailSize);
    m_thumbnails->setFixedHeight(thumbnailSize.height() + 24);
    QPushButton* paste = newButton(tr("Paste a screenshot"), "pasteScreenshot", "link");
    QPushButton* file = newButton(tr("Add a file…"), "addScreenshot", "link");
    QPushButton* pass = newButton(tr("✓ Pass"), "passStep");
    QPushButton* fail = newButton(tr("✕ Fail"), "failStep");
    setLayout(column({m_instructions, m_notes, m_thumbnails,
                      row({paste, file, m_remove, Stretch()}, {}, 2), m_person,
                      row({pass, fail, m_reopen, Stretch()})},
                     {}, 6));

    connect(m_notes, &QPlainTextEdit::textChanged, this, [this] { m_edited = true; });
    connect(paste, &QPushButton::clicked, this, &ManualForm::paste);
    connect(file, &QPushButton::clicked, this, &ManualForm::chooseFiles);
    connect(m_remove, &QPushButton::clicked, this, [this] {
        const int chosen = m_thumbnails->currentRow();
        m_pictures.removeAt(chosen < 0 ? m_pictures.size() - 1 : chosen);
        m_edited = true;
        showPictures();
    });
    connect(m_thumbnails, &QListWidget::activated, this,
            [this](const QModelIndex& at) { openPicture(at.row()); });
    connect(pass, &QPushButton::clicked, this, [this] { answer(qa::CellStatus::Passed); });
    connect(fail, &QPushButton::clicked, this, [this] { answer(qa::CellStatus::Failed); });
    connect(m_reopen, &QPushButton::clicked, this, [this] { answer(qa::CellStatus::Pending); });
}

void ManualForm::showStep(const qa::Check& check, const QString& entry, const qa::GridCell& cell) {
    const bool same = m_round == m_state.round().id && m_cell.check == check.name &&
                      (check.once || m_cell.entry == entry);
    const qa::CellResult result = cell.result.value_or(qa::CellResult());
    m_reopen->setVisible(result.status != qa::CellStatus::Pending);
    if (same && (m_edited || result.id == m_shown.id)) {
        return;
    }
    keepNotes();
    m_round = m_state.round().id;
    m_cell = {entry, check.name};
    m_shown = result;
    m_instructions->setText(std::get<qa::step::Manual>(check.step).instructions);
    m_notes->setPlainText(result.detail);
    m_pictures.clear();
    for (const QString& name : result.screenshots) {
        try {
            m_pictures << readFile(qa::roundFolder(dataHome(), m_round) + "/" + name);
        } catch (const Error& error) {
            emit failed(error.diagnosis());
        }
    }
    showPictures();
    m_edited = false;
}

void ManualForm::keepNotes() {
    if (m_edited) {
        answer(std::nullopt);
    }
}

void ManualForm::hideEvent(QHideEvent* event) {
    keepNotes();
    QWidget::hideEvent(event);
}

void ManualForm::answer(std::optional<qa::CellStatus> status) {
    const qa::ManualAnswer given{status, m_person->text(), m_notes->toPlainText(), m_pictures,
                                 m_shown.id};
    // With no name a verdict is refused, and the notes must not go with it.
    const bool lacksName = status.value_or(qa::CellStatus::Pending) != qa::CellStatus::Pending &&
                           given.person.trimmed().isEmpty();
    m_edited = lacksName && m_edited;
    if (lacksName) {
        m_person->setFocus();
    }
    m_state.record([round = m_round, cell = m_cell, given](const QString& /*shown*/) {
        qa::answerManualStep(round, cell, given);
    });
}

void ManualForm::paste() {
    const QImage image = QGuiApplication::clipboard()->image();
    if (image.isNull()) {
        emit failed({.summary = tr("The clipboard holds no picture."),
                     .remedy = tr("Take a screenshot, then paste it.")});
    } else {
        addPicture(image);
    }
}

void ManualForm::chooseFiles() {
    askForFile(this, tr("Add a screenshot"), [this](const QString& path) {
        const QImage image(path);
        if (image.isNull()) {
            emit failed({.summary = tr("%1 is no picture that can be read.").arg(path)});
        } else {
            addPicture(image);
        }
    });
}

void ManualForm::addPicture(const QImage& image) {
    QBuffer png;
    image.save(&png, "PNG");
    m_pictures << png.data();
    m_edited = true;
    showPictures();
    emit m_state.succeeded();
}

void ManualForm::showPictures() {
    m_thumbnails->clear();
    for (const QByteArray& png : std::as_const(m_pictures)) {
        auto* item = new QListWidgetItem(QPixmap::fromImage(QImage::fromData(png, "PNG")), {});
        item->setData(Qt::AccessibleTextRole, tr("Screenshot %1").arg(m_thumbnails->count() + 1));
        m_thumbnails->addItem(item);
    }
    m_thumbnails->setVisible(!m_pictures.isEmpty());
    m_remove->setVisible(!m_pictures.isEmpty());
}

void ManualForm::openPicture(int position) {
    try {
        const QString path = qa::keepScreenshot(m_round, m_pictures.value(position));
        QDesktopServices::openUrl(QUrl::fromLocalFile(path));
    } catch (const Error& error) {
        emit failed(error.diagnosis());
    }
}

} // namespace shakedown
