#pragma once

namespace defilade::testing {

/// Works the editor with that many actions drawn from `seed`, mostly without waiting for it to finish the
/// last. It returns an exit status, and on a failure prints the latest actions.
int useAtRandom(int seed, int actions);

} // namespace defilade::testing
