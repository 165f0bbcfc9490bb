#pragma once

#include <QObject>

namespace defilade::testing {

/// These need an X server: under the offscreen platform Qt Quick 3D draws nothing, and says nothing of it.
class WindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void init();
    static void paintPlaceTuneStepSaveAndReopen();
    static void drapesAndPicksIn3D();
    static void showsJustThoseWhomTheModelSees();
    static void showsLessOfAPersonDeeperInWoods();
    static void showsTheNightToEachSensor();
    static void showsASightingFromBothSides();
    static void standsAndFliesAndThenDrawsNothing();
    static void playsTheSampleToTheCommandLinesHash();
    static void explainsBadInputAndLosesNothing();
    static void importsTerrainAndSavesAPicture();
    static void recoversUnsavedWorkAfterACrash();
    static void noticesAChangeOnDisk();
    static void asksBeforeUsingFilesOutsideAScenariosFolder();
    static void asksWhichEncodingAListIsIn();
    static void asksWhichRasterAndWhichLegend();
    static void keepsAnotherReviewersNotes();
    static void remembersItsLayout();
    static void generatesLandAndStatesIntent();
    static void searchesHidesAndJumpsToProblems();
    static void takesDropsAndPacks();
    static void saysWhyAndShowsBeliefBesideTruth();
    static void answersFollowEditsAndLeadToTrialsAndPosts();
    static void comparesAlternativesAndFitsDrawnRoutes();
    static void editsRulesWithoutARestart();
    static void setsUpRunsAndExploresAStudy();
    static void showsAFightAndTheMindsInIt();
    static void buildsABranchingPlanWithTheMouseAndRunsIt();
    static void tunesATaskInTheMindPanel();
    static void exportsARun();
    static void reviewsNotesAndForksAReplay();
    static void notesALiveRunInPlaceAndNeverLosesThem();
    static void mergesReviewersVerdicts();
    static void givesTheMapMostOfTheWindow();
    static void arrangesPanelsAndResetsThem();
    static void keepsTheLegendOutOfTheWay();
    static void foldsFindsResetsAndPicksSettings();
    static void actsOnTheWholeSelectionByARightClick();
    static void sumsUpARunAndBriefsIt();
    static void followsAndFilmsAUnitIn3D();
    static void joinsAnExerciseOnlyWhenAsked();
    static void exportsForTheFieldAndFeedsOnlyWhenAsked();
    static void recoversUnsavedNotesAfterACrash();
    static void savesANewScenarioAndThenItsNotes();
    static void hasEveryCommandInAMenuWithATipAndFindsIt();
    static void offersTheSettingsOfEverySampleToAStudy();
    static void dropsWhatIsHalfTypedForAUnitThatHasGone();
    static void namesEveryControl();
    static void opensAndSearchesTheManual();
    static void fitsALaptopWithOrWithoutOpenGl();
};

} // namespace defilade::testing
