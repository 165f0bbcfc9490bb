#pragma once

#include "core/plans/command_context.h"

namespace defilade {

// A team whose posts are far off goes there in formation, and spreads out only when it is near.

/// Call when the members have just been given their posts. If those on foot have far to go, it has them
/// follow a leader instead.
void beginApproach(CommandContext& context);

/// Gives the same orders again, with whatever an edit has made of the command.
void renewApproach(const CommandContext& context);

/// True when the leader is near or has no way on; or, for attackers, when there is someone to attack.
bool isTimeToSpreadOut(const CommandContext& context);

} // namespace defilade
