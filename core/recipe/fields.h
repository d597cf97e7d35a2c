// What the sections of shakedown.json have in common, to read and to write. Private to this folder.
#pragma once

#include "formats/json_field.h"
#include "model/text.h"

#include <algorithm>
#include <functional>
#include <optional>

namespace shakedown {

void refuseMisspeltPlaceholders(const JsonField& field, const QStringList& texts);

/// The item's `command`, which must name a program.
QStringList commandOf(const JsonField& item);

/// The same for a list of words that stands by itself.
QStringList wordsOf(const JsonField& field);

/// A number that is not negative; 0 if it is absent.
double amountOf(const JsonField& field);

/// An object whose values are all text, and not empty.
Variables textsByName(const JsonField& field);

/// A list, or one text for a list of one.
QStringList oneOrMoreTexts(const JsonField& field);

/// Whether a path is absolute, on any system, or climbs out of the folder that it starts in.
bool leadsOutside(const QString& path);

/// A relative path that does not, with forward slashes.
QString innerPathOf(const JsonField& field);

/// A VersionRange, as it is written.
QString versionRangeOf(const JsonField& field);

/// What `read` makes of the field, unless that is absent.
template <typename Read>
auto ifPresent(const JsonField& field, Read read) {
    return field.isPresent() ? std::optional(std::invoke(read, field)) : std::nullopt;
}

template <typename Item>
void requireNewName(const JsonField& field, const std::vector<Item>& earlier) {
    if (field.text().trimmed().isEmpty()) {
        field.fail(tr("is missing"), tr("Give it a name."));
    }
    if (std::ranges::count(earlier, field.text(), &Item::name) > 0) {
        field.fail(tr("repeats the name “%1”").arg(field.text()), tr("Give each its own name."));
    }
}

template <typename Value>
void putIfSet(Json& object, const char* key, const Value& value, const Value& unset = {}) {
    if (value != unset) {
        object[key] = value;
    }
}

} // namespace shakedown
