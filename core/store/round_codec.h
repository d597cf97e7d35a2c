// Rounds as the store and bundles keep them: a definition, and records of a kind and a JSON body.
#pragma once

#include "model/round.h"
#include "store/event_codec.h"

namespace shakedown::qa {

/// All of `round` but its entries and other records.
QString encodeDefinition(const Round& round);
QString encodeRequest(const RoundRequest& request);
StoredEvent encodeRecord(const RoundRecord& record);

/// Each throws an Error if the text is damaged or names something unknown.
Round decodeDefinition(const QString& text);
RoundRequest decodeRequest(const QString& text);
RoundRecord decodeRecord(const StoredEvent& stored);

/// Its entries first.
QList<RoundRecord> recordsOf(const Round& round);

} // namespace shakedown::qa
