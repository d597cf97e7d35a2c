// The benchmark programs in the options: a list, and a form for the chosen one.
#pragma once

#include "recipe/recipe.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QStackedWidget>

#include <functional>
#include <optional>
#include <vector>

namespace shakedown {

class BenchmarkList : public QWidget {
    Q_OBJECT

public:
    explicit BenchmarkList(const std::vector<RecipeBenchmark>& benchmarks);

    /// Shows one that cannot be read, and throws an Error that names its field.
    [[nodiscard]] std::vector<RecipeBenchmark> benchmarks();

private:
    /// A field that was not edited keeps its value exactly.
    struct Draft {
        RecipeBenchmark benchmark;
        std::optional<QString> threshold;
    };

    QWidget* editor();
    QLineEdit* field(const char* name, const QString& title, const QString& hint,
                     const std::function<void(Draft&, const QString&)>& store);
    void addFields();
    void add(const RecipeBenchmark& benchmark);
    void removeChosen();
    void showChosen();
    void fitToChosen();
    Draft& chosen() { return m_drafts.at(m_list->currentRow()); }

    std::vector<Draft> m_drafts;
    QListWidget* m_list = new QListWidget;
    QStackedWidget* m_pages = new QStackedWidget;
    QFormLayout* m_form = new QFormLayout;
    QComboBox* m_format = new QComboBox;
    QComboBox* m_better = new QComboBox;
    QLabel* m_hint = nullptr;
    QLineEdit* m_name = nullptr;
    QLineEdit* m_command = nullptr;
    QLineEdit* m_pattern = nullptr;
    QLineEdit* m_output = nullptr;
    QLineEdit* m_keys = nullptr;
    QLineEdit* m_values = nullptr;
    QLineEdit* m_unit = nullptr;
    QLineEdit* m_threshold = nullptr;
    QLayout* m_columnsRow = nullptr;
    QLayout* m_unitRow = nullptr;
};

} // namespace shakedown
