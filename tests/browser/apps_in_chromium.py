"""Each built-in web app, used in a real browser through Cloister's route. tests/browser/run starts this."""

import json
import shutil
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

SOURCES = Path(__file__).resolve().parents[2]
APPS = "/cache/apps"
FOLDER = Path("/users/ada/work")


class AppsInChromium(unittest.TestCase):
    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for source, place in (("/run/cluster/keys/ed25519", ".ssh/id_ed25519"),
                              ("/etc/ssh/ssh_known_hosts_cluster", ".ssh/known_hosts"),
                              ("/run/cluster/site.json", ".config/cloister/sites/test.json")):
            (self.home / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, self.home / place)
        subprocess.run(["install", "-d", "-o", "ada", FOLDER], check=True)

        options = webdriver.ChromeOptions()
        # The test cluster runs as root, with no network but loopback, and Chromium's sandbox refuses root.
        for option in ("--headless", "--no-sandbox", "--disable-dev-shm-usage", "--disable-background-networking",
                       "--window-size=1280,800"):
            options.add_argument(option)
        self.browser = self.enterContext(webdriver.Chrome(options, webdriver.ChromeService("/usr/bin/chromedriver")))
        self.addCleanup(self.browser.save_screenshot, SOURCES / f"build/browser/{self._testMethodName}.png")

    def open_app(self, name):
        words = ["app", "ada@test", name, "--env", APPS, "--folder", FOLDER, "--run"]
        command = self.enterContext(subprocess.Popen(
            [SOURCES / "build/test/cloister", *words], env={"HOME": str(self.home), "PATH": "/usr/bin", "LANG": "C.UTF-8"},
            text=True, stdout=subprocess.PIPE))
        self.job = command.stdout.readline().strip()
        self.addCleanup(subprocess.run, ["scancel", self.job], check=True)
        self.addCleanup(command.send_signal, signal.SIGINT)
        self.browser.get(command.stdout.readline().strip())

    def find(self, selector, text=""):
        def shown(_):
            found = self.browser.find_elements(By.CSS_SELECTOR, selector)
            return next((each for each in found if each.is_displayed() and text in each.text), None)

        wait = WebDriverWait(self.browser, 90, ignored_exceptions=[StaleElementReferenceException])
        return wait.until(shown, f"no {selector} with “{text}”")

    def double_click(self, element):
        ActionChains(self.browser).double_click(element).perform()

    def test_jupyter_runs_a_cell(self):
        cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None,
                "source": "import os; print('job', os.environ['SLURM_JOB_ID'], 'says', 6 * 7)"}
        (FOLDER / "first.ipynb").write_text(json.dumps({
            "nbformat": 4, "nbformat_minor": 4, "cells": [cell],
            "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}}}))
        self.open_app("jupyter")
        self.find(".jp-Launcher")
        WebDriverWait(self.browser, 60).until_not(lambda _: self.browser.find_elements(By.ID, "jupyterlab-splash"))
        self.double_click(self.find(".jp-DirListing-item", "first.ipynb"))
        self.find(".jp-StatusBar-Widget", "Idle")
        self.find(".jp-Cell .cm-content").send_keys(Keys.SHIFT, Keys.ENTER)
        self.assertEqual(self.find(".jp-OutputArea-output", "says").text, f"job {self.job} says 42")

    def test_vscode_opens_a_file(self):
        (FOLDER / "train.py").write_text("learning_rate = 0.001\n")
        self.open_app("vscode")
        entry = self.find(".explorer-folders-view .monaco-list-row", "train.py")
        self.browser.execute_script("arguments[0].click()", entry)  # Behind the question whether to trust the folder
        self.assertEqual(self.find(".view-line", "learning").text, "learning_rate = 0.001")

    def test_vscode_terminal_has_the_jobs_environment(self):
        self.open_app("vscode")
        self.find(".monaco-button", "Yes, I trust").click()
        self.find(".explorer-folders-view")
        ActionChains(self.browser).key_down(Keys.CONTROL).send_keys("`").key_up(Keys.CONTROL).perform()
        self.find(".terminal-wrapper .xterm")
        ActionChains(self.browser).send_keys("echo $SLURM_JOB_ID $(command -v python) >told; mv told said\n").perform()
        WebDriverWait(self.browser, 60).until(lambda _: (FOLDER / "said").exists(), "the terminal ran nothing")
        self.assertEqual((FOLDER / "said").read_text(), f"{self.job} {APPS}/bin/python\n")

    def test_tensorboard_draws_a_chart(self):
        subprocess.run([f"{APPS}/bin/python", SOURCES / "tests/cluster/config/write-events.py", FOLDER / "first-run"],
                       check=True)
        self.open_app("tensorboard")
        self.find("scalar-card line-chart canvas")
        self.assertRegex(self.find("scalar-card", "first").text, r"\b0\.05\s+19\b")  # The last loss, and its step


if __name__ == "__main__":
    unittest.main()
