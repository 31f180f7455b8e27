import { mount } from 'svelte';
import { lab, publicApi } from '../workers/client';
import App from './App.svelte';
import { exportFile } from './exports';
import './theme.css';
import './elements.css';

const faultline = { ...publicApi, exportFile };

declare global {
  interface Window {
    faultline: typeof faultline;
  }
}

// `public/support.js` has put up this notice if the browser cannot run the app.
if (!document.getElementById('unsupported')) {
  window.faultline = faultline;
  mount(App, { target: document.body });
  void lab.superviseAll();
}
