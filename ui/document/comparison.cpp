#include "ui/document/comparison.h"

namespace defilade::ui {

void Comparison::follow(const Recording& run, Tick tick) {
    frame_ = frameAt(*other_, tick);
    if (checked_ && upTo(run.marks, checked_->tick).back() != *checked_) {
        checked_.reset();
        parting_.reset();
    }
    if (!parting_) {
        parting_ = partingOf(run, *other_, checked_ ? checked_->tick : Tick{-1});
        checked_ = run.marks.back();
    }
}

} // namespace defilade::ui
