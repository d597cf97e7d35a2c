// Reads the XML report of Catch2 2 and 3 while it is being written. doctest's is a dialect of it.
#pragma once

#include "formats/case_reader.h"
#include "model/unique_names.h"

#include <QXmlStreamReader>

namespace shakedown {

class CatchXml : public CaseReader {
public:
    using CaseReader::CaseReader;

    void read(const LogLine& line) override;
    [[nodiscard]] ReportState state() const override;
    [[nodiscard]] std::optional<TestResult> unfinishedCase() const override;

private:
    /// An assertion, exception or explicit failure.
    struct Finding {
        QString file;
        int line = 0;
        QString kind;
        QString text;
        bool failed = false;
    };

    void open();
    void close();
    void noteFinding();
    void endCase();

    QXmlStreamReader m_xml;
    UniqueNames m_names;
    int m_depth = 0;
    ReportState m_state = ReportState::Absent;
    bool m_crashed = false;
    std::optional<TestResult> m_case;
    bool m_passed = false;
    bool m_skipped = false;
    QStringList m_sections;
    Finding m_finding;
    bool m_inExpression = false;
    QString m_context; ///< INFO messages that belong to the finding.
    QString m_text;
    QString m_printed;
};

} // namespace shakedown
