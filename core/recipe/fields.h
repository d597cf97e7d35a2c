// What the sections of shakedown.json have in common, to read and to write. Private to this folder.
#pragma once

#include "model/text.h"
#include "recipe/json_field.h"

#include <algorithm>

namespace shakedown {

void refuseMisspeltPlaceholders(const JsonField& field, const QStringList& texts);

/// The item's `command`, which must name a program.
QStringList commandOf(const JsonField& item);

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
