// The form of a checklist's matrix, beside the entries that it gives. It never runs a generator.
#pragma once

#include "model/checklist.h"

#include <QTimer>
#include <QWidget>

class QAbstractItemModel;
class QComboBox;
class QLabel;
class QLineEdit;
class QListWidget;

namespace shakedown {

class EntryTable;
class FormTable;
class Notice;

class MatrixForm : public QWidget {
    Q_OBJECT

public:
    explicit MatrixForm(qa::MatrixSource matrix);

    /// The checklist's, from which a matrix file is found.
    void setFolder(const QString& folder);

    /// Throws an Error for a field that cannot be read.
    [[nodiscard]] qa::MatrixSource matrix();

    /// Empty for a generator, and for a file that does not give any yet.
    [[nodiscard]] QList<qa::MatrixEntry> knownEntries() const;

private:
    enum class Kind { None, Axes, Entries, File, Generator };

    [[nodiscard]] Kind originalKind() const;
    QWidget* axesPage();
    QWidget* entriesPage();
    QWidget* filePage();
    QWidget* generatorPage();
    QWidget* previewPane();
    void follow(const QAbstractItemModel* model);
    [[nodiscard]] qa::MatrixSource settledMatrix() const;
    [[nodiscard]] QList<qa::MatrixEntry> previewedEntries() const;
    void showPreview();

    qa::MatrixSource m_original;
    qa::WrittenMatrix m_written; ///< The original, if it is written.
    QString m_folder;
    QTimer m_refresh;
    QComboBox* m_kind = nullptr;
    FormTable* m_axes = nullptr;
    FormTable* m_exclude = nullptr;
    EntryTable* m_include = nullptr;
    EntryTable* m_entries = nullptr;
    QLineEdit* m_file = nullptr;
    QLineEdit* m_generator = nullptr;
    QLabel* m_count = nullptr;
    QListWidget* m_names = nullptr;
    Notice* m_problem = nullptr;
};

} // namespace shakedown
