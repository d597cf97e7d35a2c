// The two ways work ends early. A failing test is neither: it is data.
#pragma once

#include "model/diagnosis.h"
#include "model/names.h"

#include <stdexcept>
#include <stop_token>
#include <utility>

namespace shakedown {

enum class ErrorKind {
    Input,   ///< The user asked for something that does not exist or cannot be read.
    Blocked, ///< The request made sense, but the job could not finish.
};

constexpr auto namesOf(ErrorKind /*tag*/) {
    return std::array{"input", "blocked"};
}

class Error : public std::runtime_error {
public:
    Error(ErrorKind kind, Diagnosis diagnosis)
        : std::runtime_error(
              (QStringList(diagnosis.summary) + diagnosis.evidence).join('\n').toStdString()),
          m_kind(kind), m_diagnosis(std::move(diagnosis)) {}

    static Error input(Diagnosis diagnosis) { return {ErrorKind::Input, std::move(diagnosis)}; }
    static Error blocked(Diagnosis diagnosis) { return {ErrorKind::Blocked, std::move(diagnosis)}; }

    [[nodiscard]] ErrorKind kind() const { return m_kind; }
    [[nodiscard]] const Diagnosis& diagnosis() const { return m_diagnosis; }

private:
    ErrorKind m_kind;
    Diagnosis m_diagnosis;
};

class Cancelled : public std::exception {};

inline void throwIfCancelled(const std::stop_token& stop) {
    if (stop.stop_requested()) {
        throw Cancelled();
    }
}

/// `exception` itself if it is an Error; otherwise it is a fault of Shakedown's, and says so.
Error asError(const std::exception& exception);

} // namespace shakedown
