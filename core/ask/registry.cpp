// Every question. Each is made by a function under questions/.
#include "core/ask/question.h"

namespace defilade {

Registry<Question>& questions() {
    static Registry<Question> all{
        DEFILADE_ENTRY(Question, reachQuestion),        DEFILADE_ENTRY(Question, firstQuestion),
        DEFILADE_ENTRY(Question, visibilityQuestion),   DEFILADE_ENTRY(Question, exposureQuestion),
        DEFILADE_ENTRY(Question, deadGroundQuestion),   DEFILADE_ENTRY(Question, overwatchQuestion),
        DEFILADE_ENTRY(Question, searchedQuestion),     DEFILADE_ENTRY(Question, outcomeQuestion),
        DEFILADE_ENTRY(Question, gapQuestion),          DEFILADE_ENTRY(Question, postsQuestion),
        DEFILADE_ENTRY(Question, alternativesQuestion), DEFILADE_ENTRY(Question, weightsQuestion),
        DEFILADE_ENTRY(Question, sensitivityQuestion),
    };
    return all;
}

} // namespace defilade
